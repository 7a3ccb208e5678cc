// A form that sends one table, and has the queue read it.

import { Edit } from "../api/edit.js";
import { follow } from "../api/work.js";
import { fill, html, region } from "./dom.js";
import { fileDrop } from "./file-drop.js";
import { form } from "./form.js";
import { workStatus } from "./work-status.js";

/** @import { Query } from "../api/client.js" */
/** @import { Child } from "./dom.js" */

/**
 * A file that was refused is sent again, so that the user only has to mend a field.
 *
 * @param {object} parts
 * @param {{label: string, hint: string, mostBytes?: number}} parts.file
 * @param {Child[]} parts.fields
 * @param {Child[]} parts.further fields that few files need
 * @param {string} parts.submit
 * @param {(values: Record<string, string>) => {path: string, query?: Query, body: object}} parts.request
 * @param {(result: any) => unknown} parts.onDone
 */
export function tableUpload({ file, fields, further, submit, request, onDone }) {
  const drop = fileDrop(file);
  const progress = region("");
  let closed = false;
  const created = form({
    fields: [drop.element, ...fields, html`<details><summary>How to read the file</summary><div class="further">${further}</div></details>`, progress],
    submit,
    async onSubmit(values) {
      const [upload] = drop.uploads();
      if (!upload) {
        throw new Error("Choose a file, and wait until it has been sent.");
      }
      const { path, query = {}, body } = request(values);
      const work = await new Edit().send("POST", path, query, { ...body, upload: upload.id });
      const files = drop.handOver();
      const result = await follow(work, (now) => fill(progress, !now.error && workStatus(now)))
        .catch((error) => {
          // A closed form could neither use the file nor take it back.
          drop.add(closed ? [] : files);
          created.querySelector("details")?.setAttribute("open", "");
          throw error;
        })
        .finally(() => fill(progress));
      created.reset();
      await onDone(result);
    },
  });
  return {
    element: created,
    close() {
      closed = true;
      drop.close();
    },
  };
}

/**
 * Reads "a=b, c=d".
 *
 * @type {(text: string, label: string) => Record<string, string>}
 */
export function pairsIn(text, label) {
  const pairs = text.split(/,(?=[^,]*=)/).filter((part) => part.trim()).map((part) => part.split(/=(.*)/, 2).map((side) => side.trim()));
  if (pairs.some((pair) => pair.length < 2 || !pair[0])) {
    throw new Error(`“${label}” takes pairs such as a=b, with commas between them.`);
  }
  return Object.fromEntries(pairs);
}
