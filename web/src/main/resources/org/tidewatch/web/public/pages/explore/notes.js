import { Edit } from "../../js/api/edit.js";
import { reload } from "../../js/shell/route.js";
import { ask } from "../../js/ui/dialog.js";
import { box, element, html, paragraph, repeat, small } from "../../js/ui/dom.js";
import { button, field, select } from "../../js/ui/form.js";
import { toast } from "../../js/ui/notice.js";
import { topicName } from "../../js/words/catalog.js";
import { fullDate } from "../../js/words/format.js";

/** @import { DataSet, Note } from "../../js/api/types.js" */
/** @import { PlacedNote } from "../../js/charts/scene.js" */
/** @import { Html } from "../../js/ui/dom.js" */
/** @import { Option } from "../../js/ui/form.js" */

/**
 * Adds a note or, if it has an id, changes it.
 *
 * @type {(note: Partial<Note>, dataSet: DataSet) => void}
 */
export function editNote({ id, date = "", topic = null, text = "" }, dataSet) {
  const query = { dataset: dataSet.id };
  const shown = id ? { date, topic, text } : null;
  const [change, removal] = [new Edit(shown), new Edit(shown)];
  /** @type {Option[]} */
  const topics = [["", "Every topic"], ...dataSet.topics.map(({ name }) => /** @type {Option} */ ([name, `Only “${topicName(name)}”`]))];
  const remove = () =>
    ask("Delete this note?", {
      fields: [paragraph(text)],
      submit: "Delete",
      onSubmit: async () => {
        await removal.send("DELETE", `notes/${id}`, query);
        dialog.close();
        done("The note is deleted.");
      },
    });
  const dialog = ask(id ? "Edit the note" : "Add a note", {
    fields: [
      field("Note", element("textarea", { name: "text", value: text, rows: 3, maxLength: 500, required: true }), "What happened that day. Name no private person."),
      field("Day", element("input", { type: "date", name: "date", value: date, required: true })),
      field("Show it on the charts of", select("topic", topics, topic ?? "")),
    ],
    submit: "Save",
    buttons: [Boolean(id) && button("Delete…", remove, "danger")],
    onSubmit: async (values) => {
      // A note that a colleague has deleted is added anew.
      await change.send(change.replaces ? "PUT" : "POST", change.replaces ? `notes/${id}` : "notes", query, { ...values, topic: values.topic || null });
      done(`The note is saved, on ${fullDate(values.date)}.`);
    },
  });
}

/** @type {(notes: PlacedNote[], dataSet: DataSet, editable: boolean) => Html} */
export function noteList(notes, dataSet, editable) {
  if (notes.length === 0) {
    const invitation = editable ? " Double-click a day, or press Enter on it, to record what happened." : "";
    return html`<p class="muted">None in these dates.${invitation}</p>`;
  }
  const items = repeat(notes, ({ id }) => id, (note) => {
    const edit = button("Edit", () => editNote(note, dataSet), "quiet", `Edit note ${note.number}`);
    return html`<li>
      <span class="note-number">${String(note.number)}</span>
      ${box("", paragraph(note.text), small([fullDate(note.date), note.topic && topicName(note.topic), note.author].filter(Boolean).join(" · ")))}
      ${editable && edit}
    </li>`;
  });
  return html`<ol class="notes plain">${items}</ol>`;
}

/** @param {string} message */
function done(message) {
  toast(message);
  reload();
}
