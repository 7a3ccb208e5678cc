import { count } from "../words/format.js";
import { openDialog } from "./dialog.js";
import { box, fill, html, once, paragraph, region, small } from "./dom.js";
import { button } from "./form.js";
import { contentWarning } from "./warning.js";

/** @import { Child } from "./dom.js" */
/** @typedef {{text: string, source: string, copies: number}} Example */

/**
 * Nothing is fetched until the reader accepts the warning, and the posts leave the page with the dialog.
 *
 * @param {() => Promise<{drawn: string, examples: Example[]}>} load `drawn` says in a sentence how they were picked
 * @param {string} none what to say if there are none
 * @param {Child} [controls]
 * @returns {() => void} takes the posts away, and warns again
 */
export function openExamples(load, none, controls) {
  const content = region("stack");
  const close = once(button("Close", () => dialog.close()));
  const show = async () => {
    const { drawn, examples } = await load();
    const list = [html`<p class="muted">${drawn} Do not try to find or contact their authors.</p>`, html`<ul class="plain stack tight">${examples.map(itemOf)}</ul>`];
    fill(content, examples.length > 0 ? list : paragraph(none));
    close.focus({ preventScroll: true });
  };
  const warn = () => fill(content, contentWarning("Show the posts", show));
  warn();
  const dialog = openDialog("Example posts", box("row apart", controls, close), content);
  dialog.classList.add("wide", "examples");
  return warn;
}

/** @param {Example} example */
const itemOf = ({ text, source, copies }) =>
  html`<li><blockquote dir="auto">${text}</blockquote>${small([source !== "posts" && source, copies > 1 && `about ${count(copies)} copies`].filter(Boolean).join(" · "))}</li>`;
