// Relates the chart's first series to the outcome that is drawn on it.

import { get } from "../../js/api/client.js";
import { box, element, fill, html, paragraph, small } from "../../js/ui/dom.js";
import { field, form, offer, select } from "../../js/ui/form.js";
import { notice } from "../../js/ui/notice.js";
import { counted } from "../../js/words/format.js";

/** @import { Query } from "../../js/api/client.js" */
/** @import { About } from "../../js/api/outcomes.js" */

/**
 * @typedef {{headline: string, findings: string[], basis: string[], warnings: string[], limits: string[], synthetic: boolean}} Findings
 * @typedef {{outcome: About, signal: string, query: Query}} Question `signal` is its name, and `query` names its series and dates
 */

const LAGS = [0, 1, 2, 3, 7];

export function associationCard() {
  const card = element("section", { className: "card stack association", hidden: true });
  const result = element("div", { className: "stack", role: "status" });
  const yesOrNo = (/** @type {string} */ name) => select(name, [["false", "No"], ["true", "Yes"]]);
  const pooling = yesOrNo("weekly");
  const weekly = field("Pool into weeks", pooling);
  const lags = select("lags");
  const offerLags = () => {
    const period = pooling.value === "true" && !weekly.hidden ? "week" : question?.outcome.period;
    offer(lags, LAGS.map((lag) => [String(lag), lag === 0 ? `The same ${period} only` : `Up to ${counted(lag, `${period}s`)}`]), lags.value || "0");
  };
  /** @type {Question | undefined} */
  let question;
  let subject = "";
  /** Rises whenever a result, or one that is on its way, no longer fits the page. */
  let changes = 0;
  const forget = () => {
    changes++;
    fill(result);
  };

  const asking = form({
    fields: [box("row", field("Look back", lags), weekly, field("In percent", yesOrNo("log")), field("Small counts", yesOrNo("counts")))],
    submit: "Test the link",
    async onSubmit(choices) {
      const [asked, before] = [question, changes];
      fill(result, paragraph("Working it out…"));
      /** @type {Findings | undefined} */
      let findings;
      try {
        findings = asked && (await get(`outcomes/${asked.outcome.id}/association`, { ...asked.query, ...choices, weekly: !weekly.hidden && choices.weekly }));
      } finally {
        fill(result, before === changes && findings && wordsOf(findings));
      }
    },
  });
  // A result must not stand beside other choices than those that gave it.
  asking.onchange = () => {
    forget();
    offerLags();
  };

  return {
    element: card,

    /** @type {(next: Question | undefined, identity: string) => void} */
    show(next, identity) {
      if (identity !== subject) {
        subject = identity;
        forget();
      }
      question = next;
      card.hidden = !next;
      if (next) {
        weekly.hidden = next.outcome.period !== "day";
        offerLags();
        fill(
          card,
          html`<h2>${next.outcome.name} and the signal</h2>`,
          html`<p class="muted">The signal is ${next.signal}, in the chart’s dates. Two lines with their own axes can look alike by chance, or through a shared trend.</p>`,
          asking,
          result,
        );
      }
    },
  };
}

/** @param {Findings} findings */
function wordsOf({ headline, findings, basis, warnings, limits, synthetic }) {
  const list = (/** @type {string[]} */ sentences) => html`<ul>${sentences.map((sentence) => html`<li>${sentence}</li>`)}</ul>`;
  return [
    html`<h3>${synthetic && "Synthetic data: "}${headline}</h3>`,
    list(findings),
    warnings.length > 0 && notice("caution", "Read this with care", warnings.join(" ")),
    box("stack tight", html`<h3>Limits</h3>`, list(limits)),
    paragraph(small(basis.join(" "))),
  ];
}
