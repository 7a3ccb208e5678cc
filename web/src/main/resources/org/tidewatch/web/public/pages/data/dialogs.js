// What can be done with a stored data set.

import { addressOf, get, send } from "../../js/api/client.js";
import { Edit } from "../../js/api/edit.js";
import { follow } from "../../js/api/work.js";
import { reload } from "../../js/shell/route.js";
import { ask } from "../../js/ui/dialog.js";
import { box, element, html, paragraph, small } from "../../js/ui/dom.js";
import { fileDrop } from "../../js/ui/file-drop.js";
import { field, select } from "../../js/ui/form.js";
import { toast } from "../../js/ui/notice.js";
import { counted, fileSize } from "../../js/words/format.js";

/** @import { DataSet } from "../../js/api/types.js" */
/** @import { Work } from "../../js/api/work.js" */
/** @import { Option } from "../../js/ui/form.js" */

const MOST_FILES_NAMED = 5;

/** @param {DataSet} dataSet */
export function askToRename({ id, name }) {
  const edit = new Edit(name);
  ask(`Rename “${name}”`, {
    fields: [field("Name", element("input", { name: "name", value: name, required: true, maxLength: 200 }), "Links keep working. Scripts that ask for it by name need the new one.")],
    submit: "Rename it",
    onSubmit: (values) => edit.send("PUT", "datasets/name", { dataset: id }, values).then(reload),
  });
}

/** @type {(dataSet: DataSet, withManifest: boolean) => void} */
export function askToExport(dataSet, withManifest) {
  const dataset = dataSet.id;
  /** @type {Option[]} */
  const dimensions = (dataSet.dimensions ?? []).filter(({ name }) => name !== "split").map(({ name, label }) => [name, label]);
  ask(`Export “${dataSet.name}”`, {
    fields: [
      box(
        "columns",
        field("Table", select("table", [["signals", "Signals"], ["alerts", "Alerts"]])),
        field("A row for each", select("grain", [["day", "Day"], ["week", "Week"], ["hour", "Hour"]])),
        field("Also by", select("by", [["", "Nothing more"], ["language", "Language"], ...dimensions]), "These rows divide the others, so do not add both up."),
        field("Format", select("format", [["csv", "CSV"], ["parquet", "Parquet"]])),
      ),
      withManifest &&
        small("The ", html`<a href=${addressOf("datasets/manifest", { dataset })} download="${dataSet.name} manifest.json">manifest</a>`, " lets others verify it from the same files."),
    ],
    submit: "Download",
    // A link, so that the browser saves a large table without holding it in memory.
    onSubmit: (values) => element("a", { href: addressOf("datasets/export", { dataset, ...values }), download: `${dataSet.name} ${values.table}.${values.format}` }).click(),
  });
}

/** @type {(dataSet: DataSet, onWork: (work: Work) => void) => Promise<void>} */
export async function askToVerify({ id, name }, onWork) {
  /** @type {{inputs: {path: string, bytes: number}[]}} */
  const { inputs } = await get("datasets/manifest", { dataset: id });
  const named = inputs.slice(0, MOST_FILES_NAMED).map(({ path, bytes }) => `${path === "-" ? "piped input" : path.split(/[/\\]/).at(-1)} (${fileSize(bytes)})`);
  const drop = fileDrop({ label: "The same files", multiple: true });
  const edit = new Edit();
  /** @type {Work | undefined} */
  let work;
  const dialog = ask(`Verify “${name}”`, {
    fields: [
      paragraph("Tidewatch counts the files again and compares the result. It has kept no copy of them, so drop them once more."),
      paragraph(`It was made from ${counted(inputs.length, "files")}: ${named.join(", ")}${inputs.length > named.length ? " and others" : ""}.`),
      drop.element,
    ],
    submit: "Verify it",
    async onSubmit() {
      const uploads = drop.uploads().map((upload) => upload.id);
      if (uploads.length === 0) {
        throw new Error("Drop the files, and wait until all of them are sent.");
      }
      work = await edit.send("POST", "datasets/verify", { dataset: id }, { uploads });
      drop.handOver();
    },
  });
  // Not before it has closed, as the page behind it cannot take the focus.
  dialog.addEventListener("close", () => (work ? onWork(work) : drop.close()));
}

/** @type {(dataSet: DataSet, onDeleted: () => void) => void} */
export function askToDelete({ id, name }, onDeleted) {
  let deleted = false;
  const dialog = ask(`Delete “${name}”?`, {
    fields: [paragraph("Its series, alerts, notes, labels and manifest are deleted for everyone. This cannot be undone.")],
    submit: "Delete it",
    async onSubmit() {
      await follow(await send("POST", "datasets/delete", { dataset: id }));
      deleted = true;
      toast(`“${name}” is deleted.`);
    },
  });
  dialog.addEventListener("close", () => deleted && onDeleted());
}
