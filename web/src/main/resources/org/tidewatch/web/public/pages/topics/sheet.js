import { Edit } from "../../js/api/edit.js";
import { follow } from "../../js/api/work.js";
import { reload } from "../../js/shell/route.js";
import { ask } from "../../js/ui/dialog.js";
import { element, html, paragraph, small } from "../../js/ui/dom.js";
import { fileDrop } from "../../js/ui/file-drop.js";
import { field } from "../../js/ui/form.js";
import { toast } from "../../js/ui/notice.js";
import { counted } from "../../js/words/format.js";

/** @import { Topic } from "./page.js" */
/** @typedef {{topics: Record<string, string>, refusals: string[], notes: string[]}} Sheet */

const MOST_BYTES = 5_000_000;

/** Reads episomer's or epitweetr's topic sheet, and then asks which of its topics to add. @type {(dataset: string, present: Topic[]) => void} */
export function importSheet(dataset, present) {
  const drop = fileDrop({ label: "Topic sheet", hint: "An xlsx or CSV file with the columns Topic and Query.", mostBytes: MOST_BYTES });
  const encoding = element("input", { name: "encoding", autocomplete: "off" });
  const dialog = ask("Import episomer’s or epitweetr’s topics", {
    fields: [drop.element, field("Encoding", encoding, "Only for a CSV file that is not UTF-8, such as windows-1252.")],
    submit: "Read",
    async onSubmit() {
      const [upload] = drop.uploads();
      if (!upload) {
        throw new Error("Choose a file, and wait until it is sent.");
      }
      const work = await new Edit().send("POST", "topics/sheet", {}, { upload: upload.id, encoding: encoding.value });
      const files = drop.handOver();
      const sheet = await follow(work).catch((error) => {
        drop.add(files);
        throw error;
      });
      chooseFrom(sheet, dataset, present);
    },
  });
  dialog.addEventListener("close", drop.close);
}

/** @type {(sheet: Sheet, dataset: string, present: Topic[]) => void} */
function chooseFrom({ topics, refusals, notes }, dataset, present) {
  const taken = new Set(present.filter(({ state }) => state !== "stopping").map(({ name }) => name.toLowerCase()));
  const boxes = Object.keys(topics).map((value) => {
    const disabled = taken.has(value.toLowerCase());
    return element("input", { type: "checkbox", value, checked: !disabled, disabled });
  });
  const edit = new Edit();
  ask("Add these topics?", {
    fields: [
      refusals.length > 0 && [html`<h3>Not carried over</h3>`, ...refusals.map((refusal) => paragraph(refusal)), html`<h3>Carried over</h3>`],
      ...boxes.map((input) => html`<label>${input} <strong>${input.value}</strong> ${small(input.disabled ? "A topic has this name already." : topics[input.value])}</label>`),
      ...notes.map((note) => small(note)),
    ].flat(),
    submit: "Add",
    async onSubmit() {
      const chosen = boxes.filter(({ checked }) => checked).map(({ value }) => [value, topics[value]]);
      await edit.send("POST", "topics/batch", { dataset }, { topics: Object.fromEntries(chosen) });
      toast(`Added ${counted(chosen.length, "topics")}.`);
      reload();
    },
  });
}
