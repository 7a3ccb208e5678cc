import { discard, upload, uploadLimits } from "../api/uploads.js";
import { counted, fileSize } from "../words/format.js";
import { box, element, fill, html, region, repeat, small, uniqueId } from "./dom.js";
import { button } from "./form.js";
import { causeOf } from "./notice.js";

/** @import { Upload } from "../api/uploads.js" */
/** @typedef {{file: File, sent: number, stop: AbortController, upload?: Upload, error?: string}} Entry */

/**
 * A place to drop or choose files, which are sent at once, one after another.
 *
 * @param {object} parts
 * @param {string} parts.label
 * @param {string} [parts.hint] what the files should hold. The limit is added to it
 * @param {number} [parts.mostBytes] a limit below the server's own
 * @param {boolean} [parts.multiple] without it, a new file takes the place of the last
 * @param {(uploads: Upload[]) => void} [parts.onChange] given no uploads while any file is on its way or was refused
 */
export function fileDrop({ label, hint = "", mostBytes = Infinity, multiple = false, onChange }) {
  /** @type {Entry[]} */
  let entries = [];
  let sending = Promise.resolve();
  const limits = uploadLimits().then((given) => ({ ...given, most_bytes: Math.min(given.most_bytes, mostBytes) }));
  const input = element("input", { type: "file", multiple, id: uniqueId() });
  const help = element("small", { id: uniqueId() }, hint);
  const list = region("stack tight");
  const zone = region("drop", html`<label for=${input.id}><strong>${label}</strong><span>Drop ${multiple ? "files" : "a file"} here, or click to choose</span></label>`, help, input);
  input.setAttribute("aria-describedby", help.id);
  input.onchange = () => {
    add([...(input.files ?? [])]);
    input.value = "";
  };
  // The input covers the zone, and takes what is dropped.
  input.ondragenter = () => zone.classList.add("over");
  input.ondragleave = input.ondrop = () => zone.classList.remove("over");
  limits.then(
    ({ most_bytes }) => fill(help, `${hint} Up to ${fileSize(most_bytes)}${multiple ? " each" : ""}.`),
    (error) => fill(help, causeOf(error)),
  );

  const uploads = () => (entries.every((entry) => entry.upload) ? entries.flatMap((entry) => entry.upload ?? []) : []);

  /** @param {File[]} files */
  function add(files) {
    if (files.length === 0) {
      return;
    }
    const isAgain = (/** @type {File} */ old) => files.some((file) => file.name === old.name && file.size === old.size && file.lastModified === old.lastModified);
    remove(entries.filter((entry) => !multiple || isAgain(entry.file)));
    for (const file of files) {
      const entry = { file, sent: 0, stop: new AbortController() };
      entries.push(entry);
      sending = sending.then(() => transfer(entry));
    }
    addEventListener("pagehide", close);
    changed();
  }

  function close() {
    removeEventListener("pagehide", close);
    remove(entries);
    changed();
  }

  /** @param {Entry} entry */
  async function transfer(entry) {
    try {
      const { most_bytes, most_files } = await limits;
      if (entry.file.size > most_bytes) {
        throw new Error(`It is larger than the limit of ${fileSize(most_bytes)}. Compress it, or split it.`);
      }
      if (entries.indexOf(entry) >= most_files) {
        throw new Error(`The limit is ${counted(most_files, "files")}. Put them in one zip file.`);
      }
      const note = (/** @type {number} */ sent) => {
        entry.sent = sent;
        draw();
      };
      entry.upload = await upload(entry.file, note, entry.stop.signal);
    } catch (error) {
      entry.error = causeOf(error);
    }
    if (entries.includes(entry)) {
      changed();
    }
  }

  /** @param {Entry[]} unwanted */
  function remove(unwanted) {
    entries = entries.filter((entry) => !unwanted.includes(entry));
    for (const entry of unwanted) {
      entry.stop.abort();
      if (entry.upload) {
        discard(entry.upload);
      }
    }
  }

  /** @param {Entry[]} unwanted */
  function takeBack(unwanted) {
    remove(unwanted);
    input.focus();
    changed();
  }

  /** @param {Entry} entry */
  const line = (entry) => html`<li>
    <span>${entry.file.name} ${small(fileSize(entry.file.size))}</span>
    ${!entry.upload && !entry.error && html`<progress aria-label="Sending ${entry.file.name}" max=${entry.file.size} value=${entry.sent}></progress>`}
    ${button("Remove", () => takeBack([entry]), "quiet", `Remove ${entry.file.name}`)}
    ${entry.error && html`<p role="alert">${entry.error}</p>`}
  </li>`;

  function draw() {
    const arrived = entries.filter((entry) => entry.upload).length;
    const advice = entries.some((entry) => entry.error) ? ". To go on, remove what was not sent, or drop it again." : "";
    fill(
      list,
      entries.length > 0 && html`<ul class="files">${repeat(entries, (entry) => entry, line)}</ul>`,
      box(
        "row",
        html`<small role="status">${entries.length > 0 && `${arrived} of ${counted(entries.length, "files")} sent${advice}`}</small>`,
        entries.length > 1 && button("Remove all", () => takeBack(entries), "quiet"),
      ),
    );
  }

  function changed() {
    draw();
    onChange?.(uploads());
  }

  draw();
  return {
    element: region("stack tight", zone, list),
    uploads,
    /** Empties the list once work has the files, and returns them, in case they must be sent again with `add`. */
    handOver() {
      const files = entries.map((entry) => entry.file);
      entries = [];
      changed();
      return files;
    },
    add,
    /** Removes from the server what was not handed over. Call it when the page or the dialog closes. */
    close,
  };
}
