// Labelling and resolving: the way in, past the content warning, and what each asks of the server.

import { get } from "../../js/api/client.js";
import { linkToPage } from "../../js/shell/route.js";
import { box, element, fill, html, once, paragraph, region } from "../../js/ui/dom.js";
import { field } from "../../js/ui/form.js";
import { card, pageHeading } from "../../js/ui/layout.js";
import { notice } from "../../js/ui/notice.js";
import { contentWarning } from "../../js/ui/warning.js";
import { count } from "../../js/words/format.js";
import { askWho } from "./coders.js";
import { openDesk } from "./desk.js";
import { guideOf } from "./guides.js";
import { SKIP_RULE, daysOf, homeOf, seriesOf } from "./sample.js";

/** @import { Context } from "../../js/shell/pages.js" */
/** @import { Queue } from "./desk.js" */
/** @import { Report, Sample } from "./sample.js" */

const REMEMBERED = "tidewatch.coder";

/** @type {(found: Report, context: Context) => {view: HTMLElement, update: (now: Report) => Promise<void>, close: () => void}} */
export function openWork({ sample, coders }, { dataSet, session, query }) {
  const guide = guideOf(sample);
  const results = sample.purpose && !sample.closed ? homeOf(sample) : linkToPage("validate", { sample: sample.id });
  const stage = region("stack");
  const asksName = !sample.closed && session.via === "link";
  const name = element("input", { value: localStorage.getItem(REMEMBERED) ?? "", required: true, pattern: ".*\\S.*", maxLength: 60, autocomplete: "off" });
  /** @type {ReturnType<typeof openDesk> | undefined} */
  let desk;
  let gone = sample.gone;

  function begin() {
    if (!asksName) {
      return start(sample.closed ? disputes(dataSet.id, sample.id) : unlabelled(dataSet.id, sample, null));
    }
    const typed = name.value.trim();
    /** @type {(coder: string, others?: string[]) => Promise<void>} */
    const startAs = (coder, others) => {
      localStorage.setItem(REMEMBERED, (name.value = coder));
      return start(unlabelled(dataSet.id, sample, coder, others));
    };
    const names = coders.map(({ coder }) => coder);
    if (!name.reportValidity()) {
      return undefined;
    }
    return names.length === 0 || names.includes(typed) ? startAs(typed) : askWho(typed, coders, (known) => (known ? startAs(known) : startAs(typed, names)));
  }

  /** @param {Queue} queue */
  function start(queue) {
    desk?.close();
    desk = openDesk(stage, guide, queue, results, pause);
    return query.do === "review" ? desk.review() : desk.refresh();
  }

  function pause() {
    desk?.close();
    desk = undefined;
    const known = coders.length > 0 ? ` So far: ${coders.map(({ coder }) => coder).join(", ")}.` : "";
    const warning = once(contentWarning("Show posts", begin));
    const entrance = card(
      "Before you start",
      paragraph(sample.closed ? "Go through these together, and agree on one label for each post." : "Work alone, and judge each post by its text only. Every answer is saved at once, so you can leave and come back."),
      asksName && field("Your name", name, `It tells you from the other coder; use the same one to go on later.${known}`),
      warning,
    );
    name.onkeydown = (event) => {
      if (event.key === "Enter") {
        // Or the same key would also submit the dialog that this may open.
        event.preventDefault();
        warning.querySelector("button")?.click();
      }
    };
    fill(stage, box("entrance", entrance));
    warning.querySelector("button")?.focus();
  }

  pause();
  const lead = `Sample ${sample.id} · ${guide.title} · ${seriesOf(sample, dataSet)} · ${daysOf(sample)}`;
  return {
    view: region("stack", pageHeading(sample.closed ? "Resolve disagreements" : "Label posts", lead, html`<a href=${results} class="button">Results</a>`), stage),
    async update(now) {
      coders = now.coders;
      // The post on the screen may be the one that was deleted.
      if (now.sample.gone !== gone) {
        gone = now.sample.gone;
        await desk?.refresh();
      }
    },
    close: () => desk?.close(),
  };
}

/**
 * `others` are the coders that a new one has said they are not.
 *
 * @type {(dataset: string, sample: Sample, coder: ?string, others?: string[]) => Queue}
 */
const unlabelled = (dataset, { id, purpose }, coder, others = []) => ({
  revisit: "Return to skipped posts",
  async fetch({ position }) {
    const { post, previous, next_skipped, progress } = await get(`samples/${id}/post`, { dataset, coder, position });
    if (others.includes(progress.coder)) {
      throw new Error(`“${coder}” is too like “${progress.coder}” to be told apart. Pause, and add a surname or an initial.`);
    }
    const { labelled, skipped, left } = progress;
    const status = `${progress.coder}: ${count(labelled)} labelled, ${count(skipped)} skipped, ${count(left)} left`;
    const remark = skipped > 0 && notice(4 * skipped > labelled ? "caution" : "neutral", `You have skipped ${count(skipped)} of ${count(labelled + skipped)}`, `Skip what you need to. ${purpose ? "A skipped post neither teaches nor tests the signal." : SKIP_RULE} You or another coder can label them later.`);
    return { post, previous, revisit: next_skipped, done: labelled + skipped, left, status, remark };
  },
  save: (edit, position, signals) => edit.send("PUT", `samples/${id}/label`, { dataset }, { coder, position, signals }),
});

/** @type {(dataset: string, id: number) => Queue} */
const disputes = (dataset, id) => ({
  revisit: "Review resolutions",
  async fetch(place) {
    const { post, previous, next_resolved, resolved, left } = await get(`samples/${id}/dispute`, { dataset, ...place });
    return { post, previous, revisit: next_resolved, done: resolved, left, status: `${count(resolved)} resolved, ${count(left)} left` };
  },
  save: async (edit, position, signals) => signals && edit.send("PUT", `samples/${id}/resolution`, { dataset }, { position, signals }),
});
