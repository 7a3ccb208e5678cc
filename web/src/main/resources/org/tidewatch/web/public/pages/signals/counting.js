// Adding a signal to a running data set, and taking it out again.

import { Edit } from "../../js/api/edit.js";
import { linkToPage, reload } from "../../js/shell/route.js";
import { may } from "../../js/shell/session.js";
import { ask } from "../../js/ui/dialog.js";
import { box, html, paragraph } from "../../js/ui/dom.js";
import { button } from "../../js/ui/form.js";
import { badge, notice } from "../../js/ui/notice.js";
import { spelled } from "../../js/words/catalog.js";
import { pathOf } from "./types.js";

/** @import { Child } from "../../js/ui/dom.js" */
/** @import { Tone } from "../../js/ui/notice.js" */
/** @import { Context } from "../../js/shell/pages.js" */
/** @import { Category, Counting, Report } from "./types.js" */

/** @type {Record<Counting["state"], [Tone, string]>} */
const STATES = { waiting: ["info", "Waiting for the run"], counted: ["good", "Counted"], refused: ["failure", "Cannot be counted"] };

/** @param {Category} category */
export const stateOf = ({ report, counting: asked }) => (asked ? badge(...STATES[asked.state]) : badge("neutral", report ? "Ready" : "Not made yet"));

/** @type {(found: Category, context: Context) => Child[]} */
export function counting({ name, report, counting: asked }, { dataSet, session }) {
  if (!report && !asked) {
    return [html`<p class="muted">Once the signal is made, you can add it to a live run or a replay.</p>`];
  }
  const analyst = may(session, "analyst");
  const toReplay = paragraph("To count it in an archive, choose it when you start a replay on the Data page.");
  if (dataSet.kind === "replay") {
    return [toReplay, paragraph("To add it to a live run, choose that data set above.")];
  }
  const counted = dataSet.custom_signals.find((signal) => signal.name === name);
  const add = (/** @type {string} */ label) => analyst && report && button(label, () => confirmAdding(name, report, dataSet, Boolean(counted)), "primary");
  if (!asked) {
    return [ box("row", add(`Add to ${dataSet.name}`)), toReplay];
  }
  const sentences = {
    waiting: "A run that is going takes it up within seconds, and a stopped one at its next start.",
    counted: `It is part of ${dataSet.name}, also after a restart.`,
    refused: asked.refusal,
  };
  return [
    notice(...STATES[asked.state], sentences[asked.state]),
    !asked.newest && notice("caution", "An earlier version was added", "The signal has changed since. The counts go on with the earlier one until you replace it."),
    box(
      "row",
      asked.state === "counted" && counted && html`<a href=${linkToPage("explore", { signal: `${name}.${counted.labels[0]}` })} class="button">See its chart</a>`,
      !asked.newest && add("Count the new version"),
      asked.newest && asked.state === "refused" && add("Try again"),
      analyst && button("Stop counting", () => confirmRemoval(name, dataSet.id)),
    ),
    toReplay,
  ];
}

/** @type {(name: string, report: Report, dataSet: {id: string, name: string}, countedBefore: boolean) => void} */
function confirmAdding(name, report, dataSet, countedBefore) {
  const edit = new Edit(report.made);
  const measured = report.quality?.labels.every((label) => label.measured);
  ask(`Count ${spelled(name)} in ${dataSet.name}?`, {
    fields: [
      !measured && notice("caution", report.quality ? "Not every label’s errors are measured" : "Its errors are not measured", "Check it on the Validate page before anyone acts on its numbers."),
      paragraph("Counting starts with the next posts. Days without it stay missing, and the other signals keep their history. It raises alerts once it has a baseline."),
      countedBefore && paragraph("If it differs from what was counted under this name before, charts mark the change."),
    ],
    submit: "Count it",
    onSubmit: () => edit.send("PUT", `${pathOf(name)}/counting`, { dataset: dataSet.id }).then(reload),
  });
}

/** @type {(name: string, dataset: string) => void} */
function confirmRemoval(name, dataset) {
  const edit = new Edit();
  ask(`Stop counting ${spelled(name)}?`, {
    fields: [paragraph("Its past counts stay. You can add it again, but the time in between stays missing.")],
    submit: "Stop",
    onSubmit: () => edit.send("DELETE", `${pathOf(name)}/counting`, { dataset }).then(reload),
  });
}
