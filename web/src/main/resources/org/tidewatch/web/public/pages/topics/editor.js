import { send } from "../../js/api/client.js";
import { Edit } from "../../js/api/edit.js";
import { go, linkToPage } from "../../js/shell/route.js";
import { box, element, fill, html, paragraph, region, small, uniqueId } from "../../js/ui/dom.js";
import { field, form } from "../../js/ui/form.js";
import { card } from "../../js/ui/layout.js";
import { causeOf, notice, toast } from "../../js/ui/notice.js";
import { capitalized } from "../../js/words/catalog.js";
import { preview } from "./preview.js";

/** @import { DataSet } from "../../js/api/types.js" */
/** @import { Html } from "../../js/ui/dom.js" */
/** @import { Topic } from "./page.js" */
/** @typedef {{reason: string, start: number, end: number}} Fault */

const PAUSE_MILLIS = 400;
const SYNTAX = [
  ["flood", "the whole word, whatever its case or accents, also in #FloodWarning"],
  ["flood*", "any word that begins so"],
  ["*wasser", "any word that ends so; *wasser* finds it anywhere"],
  ["=año", "only with these accents"],
  ["flood lang:de", "only in posts in this language"],
  ["flood place:AT-7", "only in posts that name this country or region, or a town in it"],
  ["flood origin:AT", "only in posts that come from there"],
  ['"heat wave"', "these words in this order"],
  ["rain OR snow", "either"],
  ["rain AND wind", "both; so does a plain space"],
  ["storm NOT (film OR game)", "the first without the others"],
  ['storm except:"Melbourne Storm"', "the word, but not where it is part of that phrase"],
  ["pack:heat@1:de+en", "a model-written pack, here with its German and English words"],
];

/**
 * The query, beside a preview that follows it. It calls `discard` when it is saved or cancelled. A new topic may begin as a `copy`.
 *
 * @type {(dataSet: DataSet, topic: Topic | undefined, editable: boolean, discard: () => void, copy?: {name: string, query: string}) => Html}
 */
export function editor(dataSet, topic, editable, discard, copy) {
  const name = element("input", { name: "name", value: (topic ?? copy)?.name ?? "", required: true, maxLength: 80, autocomplete: "off" });
  const query = element("textarea", { name: "query", value: (topic ?? copy)?.query ?? "", required: true, rows: (topic ?? copy)?.query.includes("\n") ? 16 : 4, spellcheck: false });
  const pointer = element("div", { id: uniqueId(), className: "fault", role: "status" });
  const result = region("stack");
  query.setAttribute("aria-describedby", pointer.id);
  follow(query, pointer, result, dataSet);

  const fields = [editable && !topic && field("Name", name), box("stack tight", field("Query", query), pointer), syntax()];
  const leave = html`<a href=${linkToPage("topics")} class="button" @click=${discard}>${editable ? "Cancel" : "Close"}</a>`;
  const consequence = topic
    ? "A changed query starts a new version of the topic’s series. Charts mark the change, and its baseline and labels start again."
    : "Counting starts within seconds, and takes in the last few days where their posts are still held.";

  const edit = new Edit(topic?.query ?? null);
  // What was overruled for one name does not hold for another.
  name.oninput = () => (edit.replaces = null);

  async function save() {
    await edit.send(edit.replaces ? "PUT" : "POST", "topics", { dataset: dataSet.id }, { name: topic?.name ?? name.value.trim(), query: query.value });
    discard();
    toast(`“${name.value.trim()}” is saved.`);
    go(linkToPage("topics"));
  }

  return box(
    "editor",
    editable
      ? card(topic ? `Edit “${topic.name}”` : "Add a topic", form({ fields: [...fields, small(consequence)], submit: "Save", buttons: [leave], onSubmit: save }))
      : card("Try a query", ...fields, box("row actions", leave)),
    card("What it matches", result),
  );
}

/**
 * Checks and previews the query whenever typing pauses, one request at a time.
 *
 * @type {(query: HTMLTextAreaElement, pointer: HTMLElement, result: HTMLElement, dataSet: DataSet) => void}
 */
function follow(query, pointer, result, dataSet) {
  let timer = 0;
  let running = Promise.resolve();

  /** @param {string} text */
  async function update(text) {
    /** @type {?Fault} */
    const fault = text.trim() ? (await send("POST", "topics/check", { dataset: dataSet.id }, { query: text })).fault : null;
    query.ariaInvalid = String(fault !== null);
    fill(pointer, ...(fault ? pointAt(fault, text) : []));
    const waiting = html`<p class="muted">${fault ? "Correct the query to see its matches." : "Type a query to see its matches among the posts that are held."}</p>`;
    const parts = fault || !text.trim() ? [waiting] : await preview(dataSet, text);
    if (text === query.value) {
      fill(result, ...parts);
      result.ariaBusy = "false";
    }
  }

  /** @param {number} delay */
  function schedule(delay) {
    const text = query.value;
    result.ariaBusy = "true";
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      running = running
        .then(() => (text === query.value ? update(text) : undefined))
        .catch((error) => {
          fill(result, notice("failure", "There is no preview", causeOf(error)));
          result.ariaBusy = "false";
        });
    }, delay);
  }

  fill(result, html`<p class="muted">Looking for matches…</p>`);
  query.oninput = () => schedule(PAUSE_MILLIS);
  schedule(0);
}

/** @type {(fault: Fault, text: string) => Html[]} */
const pointAt = ({ reason, start, end }, text) => [
  html`<code>${text.slice(0, start)}<mark>${text.slice(start, end) || " … "}</mark>${text.slice(end)}</code>`,
  paragraph(`${capitalized(reason)} (character ${start + 1}).`),
];

const syntax = () =>
  html`<details>
    <summary>How to write a query</summary>
    <dl class="syntax">${SYNTAX.flatMap(([example, meaning]) => [html`<dt><code>${example}</code></dt>`, html`<dd>${meaning}</dd>`])}</dl>
  </details>`;
