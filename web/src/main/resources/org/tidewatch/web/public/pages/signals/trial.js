// What a dictionary or described labels count in a random sample of posts.

import { send } from "../../js/api/client.js";
import { box, fill, html, paragraph, region, small } from "../../js/ui/dom.js";
import { button } from "../../js/ui/form.js";
import { notice } from "../../js/ui/notice.js";
import { table } from "../../js/ui/table.js";
import { contentWarning } from "../../js/ui/warning.js";
import { isTooFew } from "../../js/words/bases.js";
import { spelled } from "../../js/words/catalog.js";
import { count, counted, share } from "../../js/words/format.js";
import { limits } from "./quality.js";
import { pathOf } from "./types.js";

/** @import { Child } from "../../js/ui/dom.js" */
/** @import { Detail } from "./types.js" */

/** @type {(found: Detail, examples: HTMLElement | false) => Child[]} */
export function trial({ definition, report }, examples) {
  const words = definition.words.length > 0 && paragraph(`Words: ${definition.words.join(", ")}`);
  if (!report) {
    return [words, paragraph("The signal has not been made yet.")];
  }
  if (report.tried === 0) {
    return [words, notice("caution", "It has not been tried", `${report.data_set} held no text of the posts that it reads. Choose a data set that does, and try it there.`)];
  }
  const meaningOf = (/** @type {string} */ label) => definition.labels.find(({ name }) => name === label)?.meaning;
  return [
    words,
    table(
      "Shares",
      [
        { title: "Label", cell: ({ label }) => [spelled(label), small(meaningOf(label))] },
        { title: "Posts", numeric: true, cell: ({ posts }) => `${count(posts)} of ${count(report.tried)}` },
        { title: "Share", numeric: true, cell: (row) => (isTooFew(report.tried) ? "Too few" : [html`<strong>${share(row.share.value)}</strong>`, small(limits(row.share))]) },
      ],
      report.shares,
    ),
    small(`Tried on ${counted(report.tried, "random posts")} of ${report.data_set}. Shares are weighted to all posts, with 95% intervals. They say what is counted, and not whether that is right. Once it is counted, Validate measures its errors.`),
    examples,
  ];
}

/** Stays behind the content warning until the reader asks. @param {string} name */
export function examplesOf(name) {
  const view = region("stack");
  const hide = () => fill(view, contentWarning("Show examples", show));
  async function show() {
    /** @type {{examples: {label: string, texts: string[]}[]}} */
    const { examples } = await send("POST", `${pathOf(name)}/examples`);
    const lists = examples.map(({ label, texts }) =>
      box(
        "stack tight",
        html`<h3>${spelled(label)}, at random</h3>`,
        texts.length === 0 ? small("None is shown: too few authors stand behind it, or the text is no longer held.") : texts.map((text) => html`<blockquote dir="auto">${text}</blockquote>`),
      ),
    );
    fill(view, box("labels", ...lists), box("row", button("Hide examples", hide)));
  }
  hide();
  return view;
}
