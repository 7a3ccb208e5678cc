import { send } from "../../js/api/client.js";
import { openDialog } from "../../js/ui/dialog.js";
import { box, fill, html, once, paragraph, region, small } from "../../js/ui/dom.js";
import { button, field, select } from "../../js/ui/form.js";
import { contentWarning } from "../../js/ui/warning.js";
import { count } from "../../js/words/format.js";

/** @import { Option } from "../../js/ui/form.js" */
/** @import { Detail } from "./types.js" */
/** @typedef {{picked_by: "signal" | "terms" | "topic", examples: {text: string, source: string, copies: number}[]}} Answer */

const PICKED_BY = {
  signal: "Drawn at random from the peak’s posts that have this signal.",
  terms: "Drawn at random from the peak’s posts that use what rose, whatever their scores.",
  topic: "Drawn at random from all of the topic’s posts at the peak, whatever their scores.",
};

/**
 * Nothing is fetched until the reader accepts the warning, and the posts leave the page with the dialog.
 *
 * @type {(detail: Detail, dataset: string) => void}
 */
export function offerExamples({ episode, explanation: { words, hashtags, links } }, dataset) {
  /** @type {Option[]} */
  const terms = [...words, ...hashtags, ...links].map(({ term }) => [term, term]);
  const about = select("term", [["", "Anything"], ...terms]);
  const content = region("stack");
  const close = once(button("Close", () => dialog.close()));
  const show = async () => {
    fill(content, ...listOf(await send("POST", `episodes/${episode.id}/examples`, { dataset }, { term: about.value || null })));
    close.focus({ preventScroll: true });
  };
  const warn = () => fill(content, contentWarning("Show the posts", show));
  about.onchange = warn;
  warn();
  const dialog = openDialog("Example posts", box("row apart", terms.length > 0 && field("Posts that mention", about), close), content);
  dialog.classList.add("wide", "examples");
}

/** @param {Answer} answer */
function listOf({ picked_by, examples }) {
  if (examples.length === 0) {
    return [paragraph("No such post is held. Posts are kept for a limited time, and deleted ones go at once.")];
  }
  const items = examples.map(({ text, source, copies }) =>
    html`<li><blockquote dir="auto">${text}</blockquote>${small([source !== "posts" && source, copies > 1 && `about ${count(copies)} copies`].filter(Boolean).join(" · "))}</li>`,
  );
  return [html`<p class="muted">${PICKED_BY[picked_by]} Do not try to find or contact their authors.</p>`, html`<ul class="plain stack tight">${items}</ul>`];
}
