import { addressOf } from "../../js/api/client.js";
import { Edit } from "../../js/api/edit.js";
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
import { askToMerge } from "./coders.js";
import { guideOf } from "./guides.js";
import { accuracy, agreement } from "./results.js";
import { SKIP_RULE, daysOf, homeOf, seriesOf } from "./sample.js";

/** @import { Child } from "../../js/ui/dom.js" */
/** @import { Context } from "../../js/shell/pages.js" */
/** @import { Report, Sample } from "./sample.js" */

/** @type {(found: Report, context: Context) => Child[]} */
export function report(found, { dataSet, session }) {
  const { sample, concealed } = found;
  const analyst = may(session, "analyst");
  const remove = button("Delete this sample", () => confirmDeletion(dataSet.id, sample), "danger");
  const merge = may(session, "admin") && found.coders.length > 1 && button("Merge two names…", () => askToMerge(dataSet.id, sample.id, found.coders));
  return [
    paragraph(html`<a href=${homeOf(sample)}>← ${sample.purpose ? "The signal" : "All samples"}</a>`),
    pageHeading(
      `Sample ${sample.id}: ${guideOf(sample).title.toLowerCase()}`,
      `${seriesOf(sample, dataSet)} · ${daysOf(sample)} · ${originOf(found)}`,
      ...(analyst ? actions(found, dataSet.id) : []),
    ),
    !sample.current && !sample.purpose && notice("caution", "The series has changed since", "It has a new model, query, zone or sources. These labels still correct the earlier version, and never the new one. Draw a new sample for that."),
    concealed > 0 && notice("info", `${counted(concealed, "more posts")} could not be drawn`, "Their authors ask not to be shown outside Bluesky, or their wish was not known. The charts count them, and the correction assumes that the model errs on them as on the others."),
    skipWarning(found),
    !sample.purpose && accuracy(found),
    box("columns", progress(found, merge), agreement(found)),
    box("row apart", small(sample.purpose ? "" : `Model ${sample.model} · seed ${sample.seed}`), analyst && remove),
  ];
}

/** @param {Report} found */
function originOf({ sample: { size, purpose }, population, signals }) {
  if (purpose === "picked") {
    return `${counted(size, "posts")} picked for training`;
  }
  const drawn = `${count(size)} drawn from`;
  return purpose ? `${drawn} ${counted(population, "posts")} set aside for ${purpose === "test" ? "tests" : "training"}` : `${drawn} ${counted(population, baseName(signals[0].signal))}`;
}

/** @type {(found: Report, dataset: string) => Child[]} */
function actions(found, dataset) {
  const { id, closed, labelled } = found.sample;
  const work = (/** @type {string} */ kind, /** @type {string} */ label, look = "primary") =>
    html`<a href=${linkToPage("validate", { sample: id, do: kind })} class="button ${look}">${label}</a>`;
  return closed
    ? [
        html`<a href=${addressOf(`samples/${id}/labels.csv`, { dataset })} class="button">Download labels</a>`,
        found.resolved > 0 && work("review", "Review resolutions", ""),
        found.resolvable > 0 && work("resolve", "Resolve disagreements"),
      ]
    : [labelled > 0 && button("Finish labelling", () => confirmClosing(dataset, found)), work("label", "Label posts")];
}

/** @param {Report} found */
const skipWarning = ({ sample, skipped_too_often }) =>
  skipped_too_often &&
  !sample.closed &&
  notice("caution", "Too many posts are skipped", `${SKIP_RULE} That is now so for at least one signal. Return to the skipped posts before you finish, or ask another coder to label them.`);

/** @type {(found: Report, merge: Child) => Child} */
function progress({ sample: { labelled, size, gone, closed }, coders }, merge) {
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
    merge && box("row", merge),
    !closed && small("Text expires, by default after about a week, so label a sample soon after drawing it. Finishing opens the results and the download."),
  );
}

/** @type {(dataset: string, found: Report) => void} */
function confirmClosing(dataset, found) {
  const { id, revision, labelled, size, purpose } = found.sample;
  const edit = new Edit(revision);
  ask("Finish labelling?", {
    fields: [
      skipWarning(found),
      labelled < size && !purpose && notice("info", `${count(labelled)} of ${count(size)} posts have a label`, "You may stop early, but the rarer signals may then have too few labels to be corrected."),
      paragraph(!purpose && "The labels then correct the charts, where they suffice. ", "The coders can see the results and each other’s labels, resolve their disagreements and download the sample."),
      paragraph("No label can be added or changed afterwards, since it would not be blind. Check that the second coder is done."),
    ],
    submit: "Finish",
    onSubmit: () => edit.send("POST", `samples/${id}/close`, { dataset }).then(reload),
  });
}

/** @type {(dataset: string, sample: Sample) => void} */
function confirmDeletion(dataset, sample) {
  const { id, revision, purpose } = sample;
  const edit = new Edit(revision);
  ask(`Delete sample ${id}?`, {
    fields: [paragraph(`Every coder’s labels are deleted with it${purpose ? "" : ", and the charts lose their correction"}. This cannot be undone.`)],
    submit: "Delete",
    async onSubmit() {
      // Leave first, or the update that follows would ask for the deleted sample.
      go(homeOf(sample));
      await edit.send("DELETE", `samples/${id}`, { dataset });
      reload();
    },
  });
}
