import { addressOf } from "../../js/api/client.js";
import { Edit } from "../../js/api/edit.js";
import { go, linkToPage, reload } from "../../js/shell/route.js";
import { may } from "../../js/shell/session.js";
import { ask } from "../../js/ui/dialog.js";
import { box, html, paragraph } from "../../js/ui/dom.js";
import { button } from "../../js/ui/form.js";
import { card, pageHeading } from "../../js/ui/layout.js";
import { spelled } from "../../js/words/catalog.js";
import { counting } from "./counting.js";
import { askForDefinition } from "./editor.js";
import { quality } from "./quality.js";
import { samples } from "./samples.js";
import { trial } from "./trial.js";
import { KINDS, pathOf } from "./types.js";

/** @import { Child } from "../../js/ui/dom.js" */
/** @import { Context } from "../../js/shell/pages.js" */
/** @import { Detail } from "./types.js" */

/** @type {(found: Detail, context: Context, held: {progress: HTMLElement, examples: HTMLElement, busy: boolean}) => Child[]} */
export function detail(found, context, { progress, examples, busy }) {
  const { name, definition, report } = found;
  const dataset = context.dataSet.id;
  const analyst = may(context.session, "analyst");
  const trained = definition.kind === "labels";
  const label = trained ? (report ? "Train again" : "Train") : `Try on ${context.dataSet.name}`;
  const make = analyst && !busy && box("row", button(label, () => startMaking(found, dataset), report && !found.labels_changed ? "" : "primary"));
  const about = [definition.description, `From ${KINDS[definition.kind].name.toLowerCase()}`, definition.query ? `Posts that match ${definition.query}` : "All posts"];
  const actions = [
    button("Change", () => askForDefinition(dataset, definition.kind, found)),
    report && html`<a href=${addressOf(`${pathOf(name)}/signal.json`)} class="button">Download signal file</a>`,
  ];
  return [
    paragraph(html`<a href=${linkToPage("signals")}>← All signals</a>`),
    pageHeading(spelled(name), about.filter(Boolean).join(" · "), ...(analyst ? actions : [])),
    trained && samples(found, context, busy),
    progress,
    trained ? card("2. Train, and read its quality", ...quality(found, context.dataSet.zone), make) : card("1. See what it counts", ...trial(found, analyst && examples), make),
    card(`${trained ? 3 : 2}. Count it`, ...counting(found, context)),
    analyst && box("row actions", button("Delete this signal", () => confirmDeletion(found), "danger")),
  ];
}

/** @type {(found: Detail, dataset: string) => unknown} */
function startMaking({ name, report, samples: drawn }, dataset) {
  const edit = new Edit();
  const start = () => edit.send("POST", `${pathOf(name)}/make`, { dataset }).then(reload);
  const lost = drawn.reduce((sum, sample) => sum + sample.lost, 0);
  if (!report?.quality || lost <= report.quality.lost) {
    return start();
  }
  return ask("Train on what is left?", {
    fields: [paragraph(`The text of ${lost - report.quality.lost} more labelled posts has expired or been deleted since the last training. The new signal cannot learn from them, and it replaces the stored one. Download that first if you may want it back.`)],
    submit: "Train",
    onSubmit: start,
  });
}

/** @param {Detail} found */
function confirmDeletion({ name, revision }) {
  const edit = new Edit(revision);
  ask(`Delete ${spelled(name)}?`, {
    fields: [paragraph("Its samples and every coder’s labels are deleted with it. What it has counted stays on the charts. This cannot be undone.")],
    submit: "Delete",
    async onSubmit() {
      // Leave first, or an update would ask for the deleted signal.
      go(linkToPage("signals"));
      await edit.send("DELETE", pathOf(name), {});
      reload();
    },
  });
}
