import { linkToPage } from "../../js/shell/route.js";
import { box, html, small } from "../../js/ui/dom.js";
import { card, facts } from "../../js/ui/layout.js";
import { badge } from "../../js/ui/notice.js";
import { table } from "../../js/ui/table.js";
import { isTooFew } from "../../js/words/bases.js";
import { count, counted } from "../../js/words/format.js";
import { parametersOf } from "../../js/words/slices.js";
import { categoryName, guideOf } from "./guides.js";

/** @import { Child } from "../../js/ui/dom.js" */
/** @import { Interval, Report, Signal } from "./sample.js" */

/** @type {Record<Signal["status"], [tone: import("../../js/ui/notice.js").Tone, text: string]>} */
const STATUSES = { corrected: ["good", "Corrected"], at_least: ["info", "Lower bound"], uncorrected: ["neutral", "Uncorrected"] };

const TITLE = "How the model does on these posts";

/** @param {number} share */
const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {number} value */
const decimal = (value) => value.toFixed(2);

/** @type {(interval: Interval, format: (value: number) => string) => string} */
const limits = ({ low, high }, format) => `${format(low)} to ${format(high)}`;

/** @param {Signal} signal */
const foundNone = ({ found, missed }) => Boolean(found) && missed === found;

/** @param {Report} found */
export function accuracy({ sample, signals }) {
  if (!sample.closed) {
    const why = "Precision, recall and the corrected charts are shown when you finish labelling. Until then they would tell the coders what the model made of each post.";
    return card(TITLE, html`<p class="muted">${why}</p>`);
  }
  const series = { topic: sample.topic, ...parametersOf(sample) };
  const labels = `From ${counted(sample.labelled, "labelled posts")}`;
  const name = (/** @type {Signal} */ { signal, status }) => {
    const text = categoryName(guideOf(sample), signal);
    return status !== "uncorrected" ? html`<a href=${linkToPage("explore", { ...series, signal })}>${text}</a>` : text;
  };
  return card(
    TITLE,
    table(
      "Precision and recall",
      [
        { title: "Signal", cell: (signal) => [name(signal), small(`${count(signal.flagged ?? 0)} flagged in the sample`), small(`${count(signal.found ?? 0)} found by coders`)] },
        { title: "Precision", cell: ({ precision, flagged_labelled }) => gauge(precision, `From ${counted(flagged_labelled ?? 0, "flagged posts")} with a label`) },
        { title: "Recall", cell: (signal) => (foundNone(signal) ? [html`<strong>0 of ${count(signal.found ?? 0)}</strong>`, small(labels)] : gauge(signal.recall, labels)) },
        { title: "On the charts", cell: (signal) => [foundNone(signal) ? badge("caution", "The model found none") : badge(...STATUSES[signal.status]), signal.status !== "corrected" && small(signal.reason)] },
      ],
      // It has no chart, and is the mirror of suicide.related.
      signals.filter(({ signal }) => signal !== "suicide.off_topic"),
    ),
    small("Precision is the share of flagged posts that truly have the signal; recall is the share of true posts that are flagged. Both are weighted to all the posts that the sample was drawn from, with 95% intervals."),
  );
}

/** @param {Report} found */
export function agreement({ sample, agreement: { posts, agreed, alpha }, signals }) {
  if (posts === 0) {
    const advice = sample.closed ? "No post has two labels, so agreement is unknown." : "Ask a colleague to open this sample and label it under their own name. They get the same posts, and see none of your labels. Agreement is shown when you finish labelling.";
    return card("Agreement between coders", html`<p class="muted">${advice}</p>`);
  }
  const few = isTooFew(posts);
  const alphaOf = (/** @type {Signal} */ { agreement: own }) => (own.alpha && !few ? `${decimal(own.alpha.value)} (${limits(own.alpha, decimal)})` : "–");
  return card(
    "Agreement between coders",
    facts([
      few ? ["Krippendorff’s alpha", "Too few"] : ["Krippendorff’s alpha", alpha ? decimal(alpha.value) : "–", alpha ? limits(alpha, decimal) : "All labels are alike"],
      ["Same label", few ? "Too few" : percent(agreed / posts), `${count(agreed)} of ${count(posts)} with two labels`],
      ["Unresolved", count(sample.disputed), "Each label counts half"],
    ]),
    table("Agreement by signal", [{ title: "Signal", cell: ({ signal }) => categoryName(guideOf(sample), signal) }, { title: "Alpha (95% interval)", numeric: true, cell: alphaOf }], signals),
    small("1 is full agreement and 0 is chance. Where it is low, discuss the guide together before you trust the correction."),
  );
}

/** @type {(interval: ?Interval, base: string) => Child} */
function gauge(interval, base) {
  if (!interval) {
    return html`<span class="muted">Not known</span>`;
  }
  const range = html`<span class="range" .style=${`left: ${percent(interval.low)}; right: ${percent(1 - interval.high)}`}></span>`;
  const point = html`<span class="point" .style=${`left: ${percent(interval.value)}`}></span>`;
  return [box("gauge", box("", html`<strong>${percent(interval.value)}</strong>`, small(limits(interval, percent))), box("track", range, point)), small(base)];
}
