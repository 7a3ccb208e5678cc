import { box, html, paragraph, small } from "../../js/ui/dom.js";
import { card } from "../../js/ui/layout.js";
import { notice } from "../../js/ui/notice.js";
import { table } from "../../js/ui/table.js";
import { signalName } from "../../js/words/catalog.js";
import { count, counted, roughPercent } from "../../js/words/format.js";

/** @import { Html } from "../../js/ui/dom.js" */
/** @import { Attribution, Explained } from "./types.js" */
/** @typedef {{word: string, weight: number}} Weighted */

const LISTED = 10;
const MOST_WORDS = 200;
/** A weight that rounds to 0.00 is noise. */
const LEAST_WEIGHT = 0.005;
/** Shades are relative to the largest weight, or to this, so that a score that barely moves stays pale. */
const FULL_WEIGHT = 0.1;
const POOR_FIT = 0.5;

const SIGNED = new Intl.NumberFormat("en", { signDisplay: "always", minimumFractionDigits: 2, maximumFractionDigits: 2 });

/** @type {(explained: Explained, attribution: Attribution) => Html} */
export function wordsBehind({ pieces, words, copies }, { signal, score, counted: counts, fit, read, weights }) {
  const full = Math.max(FULL_WEIGHT, ...weights.map(Math.abs));
  const whole = pieces.map(({ text }) => text).join("");
  let end = 0;
  const marked = pieces
    .filter(({ text }) => (end += text.length) <= read)
    .map(({ text, word }) => (word !== null && matters(weights[word] ?? 0) ? mark(text, weights[word], full) : text));
  const cut = read < whole.length;
  const ranked = weights
    .map((weight, i) => ({ word: words[i], weight }))
    .filter(({ weight }) => matters(weight))
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
    .slice(0, LISTED);
  const key = box("row", mark("raises the score", 1, 2), mark("lowers it", -1, 2));
  return card(
    signalName(signal),
    paragraph("The score is ", html`<strong>${score.toFixed(2)}</strong>`, `, so the text ${counts ? "would" : "would not"} count toward this signal.`),
    cut && notice("info", `The model read only the first ${count(read)} of ${count(whole.length)} characters`, "The rest, in grey, has no part in the score. Posts are read in the same way."),
    html`<blockquote dir="auto" tabindex="0">${marked}${cut && html`<span class="unread">${whole.slice(read)}</span>`}</blockquote>`,
    weights.length === MOST_WORDS && small(`Only the first ${MOST_WORDS} different words are weighed.`),
    ...(ranked.length > 0 ? [key, ranking(ranked, full)] : [paragraph("No word moves this score by as much as 0.01.")]),
    ranked.length > 0 && fit < POOR_FIT && notice("caution", "Single words explain this score poorly", "It depends on how they combine, so read the weights loosely."),
    small(`By LIME, from ${counted(copies, "versions")} of the text with words left out. The weights account for ${roughPercent(fit)} of the variation in their scores.`),
  );
}

/** @param {number} weight */
const matters = (weight) => Math.abs(weight) >= LEAST_WEIGHT;

/** @param {number} weight */
const directionOf = (weight) => (weight > 0 ? "raises" : "lowers");

/** @type {(text: string, weight: number, full: number) => Html} */
const mark = (text, weight, full) => html`<mark class=${directionOf(weight)} .style=${`--strength: ${Math.abs(weight) / full}`}>${text}</mark>`;

/** @type {(ranked: Weighted[], full: number) => Html} */
function ranking(ranked, full) {
  const bar = (/** @type {Weighted} */ { weight }) => {
    const filled = html`<span class=${directionOf(weight)} .style=${`width: ${(50 * Math.abs(weight)) / full}%`}></span>`;
    return html`<span class="balance" role="img" aria-label=${directionOf(weight)}>${filled}</span>`;
  };
  return table(
    "The words that move the score most",
    [
      { title: "Word", cell: ({ word }) => html`<bdi>${word}</bdi>` },
      { title: "Effect", cell: bar },
      { title: "Weight", cell: ({ weight }) => SIGNED.format(weight), numeric: true },
    ],
    ranked,
  );
}
