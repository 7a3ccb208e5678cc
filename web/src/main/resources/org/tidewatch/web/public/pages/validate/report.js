import { addressOf, send } from "../../js/api/client.js";
import { go, linkToPage, reload } from "../../js/shell/route.js";
import { may } from "../../js/shell/session.js";
import { ask } from "../../js/ui/dialog.js";
import { box, html, paragraph, small } from "../../js/ui/dom.js";
import { button } from "../../js/ui/form.js";
import { card, facts, pageHeading } from "../../js/ui/layout.js";
import { notice } from "../../js/ui/notice.js";
import { table } from "../../js/ui/table.js";
import { baseName } from "../../js/words/catalog.js";
import { count, counted } from "../../js/words/format.js";
import { guideOf } from "./guides.js";
import { accuracy, agreement } from "./results.js";
import { daysOf, seriesOf } from "./sample.js";

/** @import { Child } from "../../js/ui/dom.js" */
/** @import { Context } from "../../js/shell/pages.js" */
/** @import { Report } from "./sample.js" */

/** @type {(found: Report, context: Context) => Child[]} */
export function report(found, { dataSet, session }) {
  const { sample, population } = found;
  const analyst = may(session, "analyst");
  const remove = button("Delete this sample", () => confirmDeletion(dataSet.id, sample.id), "danger");
  return [
    paragraph(html`<a href=${linkToPage("validate")}>← All samples</a>`),
    pageHeading(
      `Sample ${sample.id}: ${guideOf(sample).title.toLowerCase()}`,
      `${seriesOf(sample, dataSet)} · ${daysOf(sample)} · ${count(sample.size)} drawn from ${counted(population, baseName(found.signals[0].signal))}`,
      ...(analyst ? actions(found, dataSet.id) : []),
    ),
    !sample.current && notice("caution", "The series has changed since", "It has a new model, query, zone or sources. These labels still correct the earlier version, and never the new one. Draw a new sample for that."),
    accuracy(found),
    box("columns", progress(found), agreement(found)),
    box("row apart", small(`Model ${sample.model} · seed ${sample.seed}`), analyst && remove),
  ];
}

/** @type {(found: Report, dataset: string) => Child[]} */
function actions({ sample: { id, closed, labelled }, resolvable }, dataset) {
  const work = (/** @type {string} */ kind, /** @type {string} */ label) =>
    html`<a href=${linkToPage("validate", { sample: id, do: kind })} class="button primary">${label}</a>`;
  return closed
    ? [html`<a href=${addressOf(`samples/${id}/labels.csv`, { dataset })} class="button">Download labels</a>`, resolvable > 0 && work("resolve", "Resolve disagreements")]
    : [labelled > 0 && button("Finish labelling", () => confirmClosing(dataset, id)), work("label", "Label posts")];
}

/** @param {Report} found */
function progress({ sample: { labelled, size, gone, closed }, coders }) {
  const figure = (/** @type {string} */ title, /** @type {"labelled" | "skipped" | "left"} */ key) => ({
    title,
    numeric: true,
    cell: (/** @type {typeof coders[number]} */ coder) => count(coder[key]),
  });
  return card(
    closed ? "Labelling is finished" : "Labelling",
    facts([["Posts with a label", `${count(labelled)} of ${count(size)}`], ["Text no longer held", count(gone), "Expired, edited or deleted; labels stay"]]),
    coders.length > 0 &&
      table("Coders", [{ title: "Coder", cell: ({ coder }) => coder }, figure("Labelled", "labelled"), figure("Skipped", "skipped"), ...(closed ? [] : [figure("Left", "left")])], coders),
    !closed && small("Text expires, by default after about a week, so label a sample soon after drawing it. Finishing opens the agreement and the download."),
  );
}

/** @type {(dataset: string, id: number) => void} */
function confirmClosing(dataset, id) {
  ask("Finish labelling?", {
    fields: [
      paragraph("The coders can then see each other’s labels, resolve their disagreements and download the sample."),
      paragraph("No label can be added or changed afterwards, since it would not be blind. Check that the second coder is done. Charts do not wait for this."),
    ],
    submit: "Finish",
    onSubmit: () => send("POST", `samples/${id}/close`, { dataset }).then(reload),
  });
}

/** @type {(dataset: string, id: number) => void} */
function confirmDeletion(dataset, id) {
  ask(`Delete sample ${id}?`, {
    fields: [paragraph("Every coder’s labels are deleted with it, and the charts lose their correction. This cannot be undone.")],
    submit: "Delete",
    async onSubmit() {
      // Leave first, or the update that follows would ask for the deleted sample.
      go(linkToPage("validate"));
      await send("DELETE", `samples/${id}`, { dataset });
      reload();
    },
  });
}
