// Labelling and resolving: the way in, past the content warning, and what each asks of the server.

import { get, send } from "../../js/api/client.js";
import { linkToPage } from "../../js/shell/route.js";
import { box, element, fill, html, once, paragraph, region } from "../../js/ui/dom.js";
import { field } from "../../js/ui/form.js";
import { card, pageHeading } from "../../js/ui/layout.js";
import { contentWarning } from "../../js/ui/warning.js";
import { count } from "../../js/words/format.js";
import { openDesk } from "./desk.js";
import { guideOf } from "./guides.js";
import { daysOf, seriesOf } from "./sample.js";

/** @import { Context } from "../../js/shell/pages.js" */
/** @import { Queue } from "./desk.js" */
/** @import { Report, Sample } from "./sample.js" */

const REMEMBERED = "tidewatch.coder";

/** @type {(found: Report, context: Context) => {view: HTMLElement, update: (now: Sample) => Promise<void>, close: () => void}} */
export function openWork({ sample, coders }, { dataSet, session }) {
  const guide = guideOf(sample);
  const results = linkToPage("validate", { sample: sample.id });
  const stage = region("stack");
  const asksName = !sample.closed && session.via === "link";
  const name = element("input", { value: localStorage.getItem(REMEMBERED) ?? "", required: true, pattern: ".*\\S.*", maxLength: 60, autocomplete: "off" });
  /** @type {ReturnType<typeof openDesk> | undefined} */
  let desk;
  let gone = sample.gone;

  async function begin() {
    if (asksName) {
      if (!name.reportValidity()) {
        return;
      }
      localStorage.setItem(REMEMBERED, name.value);
    }
    const queue = sample.closed ? disputes(dataSet.id, sample.id) : unlabelled(dataSet.id, sample.id, asksName ? name.value : null);
    desk?.close();
    desk = openDesk(stage, guide, queue, results, pause);
    await desk.refresh();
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
    name.onkeydown = ({ key }) => void (key === "Enter" && warning.querySelector("button")?.click());
    fill(stage, box("entrance", entrance));
    warning.querySelector("button")?.focus();
  }

  pause();
  const lead = `Sample ${sample.id} · ${guide.title} · ${seriesOf(sample, dataSet)} · ${daysOf(sample)}`;
  return {
    view: region("stack", pageHeading(sample.closed ? "Resolve disagreements" : "Label posts", lead, html`<a href=${results} class="button">Results</a>`), stage),
    async update(now) {
      // The post on the screen may be the one that was deleted.
      if (now.gone !== gone) {
        gone = now.gone;
        await desk?.refresh();
      }
    },
    close: () => desk?.close(),
  };
}

/** @type {(dataset: string, id: number, coder: ?string) => Queue} */
const unlabelled = (dataset, id, coder) => ({
  async fetch({ position }) {
    const { post, previous, next_skipped, progress } = await get(`samples/${id}/post`, { dataset, coder, position });
    const { labelled, skipped, left } = progress;
    const status = `${progress.coder}: ${count(labelled)} labelled, ${count(skipped)} skipped, ${count(left)} left`;
    return { post, previous, skipped: next_skipped, done: labelled + skipped, left, status };
  },
  save: (position, signals) => send("PUT", `samples/${id}/label`, { dataset }, { coder, position, signals }),
});

/** @type {(dataset: string, id: number) => Queue} */
const disputes = (dataset, id) => ({
  async fetch(place) {
    const { post, previous, resolved, left } = await get(`samples/${id}/dispute`, { dataset, ...place });
    return { post, previous, skipped: null, done: resolved, left, status: `${count(resolved)} resolved, ${count(left)} left` };
  },
  save: async (position, signals) => signals && send("PUT", `samples/${id}/resolution`, { dataset }, { position, signals }),
});
