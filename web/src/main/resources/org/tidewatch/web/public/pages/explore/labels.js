// Corrects the chart's first series with a table of labels that the user already has.

import { get, send } from "../../js/api/client.js";
import { reload } from "../../js/shell/route.js";
import { ask, openDialog } from "../../js/ui/dialog.js";
import { box, element, fill, html, paragraph, region, small } from "../../js/ui/dom.js";
import { button, field } from "../../js/ui/form.js";
import { notice } from "../../js/ui/notice.js";
import { pairsIn, tableUpload } from "../../js/ui/table-upload.js";
import { signalName } from "../../js/words/catalog.js";
import { counted } from "../../js/words/format.js";

/** @import { Line } from "../../js/charts/scene.js" */
/** @typedef {{id: number, name: string, rows: number, author: string, signals: {signal: string, reason: string}[]}} LabelTable */

/** @type {(line: Line, dataset: string) => Promise<void>} */
export async function useLabels({ subject: { signal, ...series }, name }, dataset) {
  const query = { dataset, ...series };
  const [assumption, listing] = [region(""), element("div", { className: "stack", role: "status" })];
  const input = (/** @type {string} */ key) => element("input", { name: key });

  /** @param {string[]} notes */
  async function refresh(notes = []) {
    const answer = await get("label-tables", query);
    fill(assumption, notice("caution", "How were these posts chosen?", answer.assumption));
    fill(listing, notes.length > 0 && notice("info", "Not every row was used", notes.join(". ")), ...answer.tables.map(entry));
  }

  /** @param {string[]} [notes] */
  const changed = (notes) => refresh(notes).then(reload);

  /** @param {LabelTable} table */
  const remove = (table) =>
    ask(`Delete ${table.name}?`, {
      fields: [paragraph("Its labels will no longer correct this series.")],
      submit: "Delete",
      onSubmit: () => send("DELETE", `label-tables/${table.id}`, { dataset }).then(() => changed()),
    });

  /** @param {LabelTable} table */
  const entry = (table) =>
    box(
      "stack tight",
      box("row apart", html`<h3>${table.name}: ${counted(table.rows, "rows")}, from ${table.author}</h3>`, button("Delete…", () => remove(table), "quiet", `Delete ${table.name}`)),
      ...table.signals.map((use) => small(`${signalName(use.signal)}. ${use.reason}`)),
    );

  const upload = tableUpload({
    file: { label: "Labelled texts", hint: "CSV or TSV with a column of texts, and a column of labels or a 0/1 column for each signal. At most 200,000 rows." },
    fields: [],
    further: [
      field("Text column", input("text_column")),
      field("Label column", input("label_column")),
      field("Weight column", input("weight_column"), "How many posts each row stands for"),
      field("Meanings", input("map"), "Such as joy=happiness, neutral=none"),
      field("Encoding", input("encoding"), "If it is not UTF-8"),
    ],
    submit: "Correct with these labels",
    request: ({ map, ...columns }) => ({ path: "label-tables", query, body: { ...columns, map: pairsIn(map, "Meanings"), task: signal.split(".")[0] } }),
    onDone: (result) => changed(result.notes),
  });
  await refresh();
  const dialog = openDialog(
    "Use your own labels",
    paragraph(`For ${name}, and the other signals of its task that the table labels. The texts are scored, and only counts are kept.`),
    assumption,
    upload.element,
    listing,
    box("row actions", button("Close", () => dialog.close())),
  );
  dialog.addEventListener("close", upload.close);
}
