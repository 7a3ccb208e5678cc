// The tables of an explanation that hold shares, each with its base.

import { box, html, small } from "../../js/ui/dom.js";
import { withBar } from "../../js/ui/share-bar.js";
import { table } from "../../js/ui/table.js";
import { baseText, isTooFew, tooFewText, unscoredText } from "../../js/words/bases.js";
import { signalName, taskOf } from "../../js/words/catalog.js";
import { count, counted, roughPercent } from "../../js/words/format.js";

/** @import { Base } from "../../js/api/types.js" */
/** @import { Child, Html } from "../../js/ui/dom.js" */
/** @import { Category, Explanation, Term } from "./types.js" */

const TERMS_SHOWN = 8;

/**
 * The peak's own task, and whatever else moved most among the tasks that scored enough posts.
 *
 * @type {(mix: Category[], signal: string, base: ?Base) => Html}
 */
export function mixTable(mix, signal, base) {
  const shift = (/** @type {Category} */ { share, usual_share }) => Math.abs(Math.asin(Math.sqrt(share)) - Math.asin(Math.sqrt(usual_share ?? 0)));
  const telling = mix.filter((category) => category.signal !== "suicide.off_topic");
  const own = telling.filter((category) => taskOf(category.signal) === taskOf(signal));
  const others = telling.filter((category) => !own.includes(category) && !isTooFew(category.total ?? Infinity)).sort((a, b) => shift(b) - shift(a));
  const rows = [...own, ...others.slice(0, Math.max(2, 6 - own.length))];
  if (rows.length === 0) {
    const scored = Math.max(...mix.map(({ total }) => total ?? 0));
    return html`<p class="muted">${`Too few to tell: ${(base && unscoredText("posts", base)) || `${counted(scored, "posts")} scored`}. ${tooFewText()}.`}</p>`;
  }
  const basis = (/** @type {Category} */ { signal: id, posts, total, unscored, sample }) =>
    total === null ? `${counted(posts, "posts")}; the base was not kept` : baseText(id, { count: posts, total, unscored: unscored ?? 0, sample, posts: base?.posts ?? total + (unscored ?? 0) });
  return table(
    "The mix of posts",
    [
      { title: "Signal (uncorrected)", cell: (category) => [signalName(category.signal), small(basis(category))] },
      { title: "Share", cell: ({ share, total }) => (total === null ? "–" : withBar(share, total)), numeric: true },
      { title: "Before", cell: (category) => (category.total === null ? "–" : before(category)), numeric: true },
    ],
    rows,
  );
}

/**
 * @param {string} kind
 * @param {Term[]} terms
 * @param {Explanation["evidence"]} evidence
 * @param {boolean} [copiesOut] whether copies were taken out to find the terms. Release 0.1.0 then left them out of the base too
 * @returns {Html}
 */
export function termTable(kind, terms, { state, baseline_read, authors_known }, copiesOut = false) {
  const totalOf = (/** @type {Term} */ { total, authors, share }) => total ?? Math.round(authors / share);
  const which = (/** @type {Term} */ { total }) => (total === null && copiesOut ? " left without the copies" : state === "partial" ? " in what is held" : "");
  const basis = (/** @type {Term} */ term) => `${state === "complete" ? "" : "About "}${count(term.authors)} of ${counted(totalOf(term), authors_known ? "authors" : "posts")}${which(term)}`;
  const shown = table(
    `${kind}s that rose`,
    [
      { title: kind, cell: (term) => [html`<bdi>${term.term}</bdi>`, small(basis(term))] },
      { title: "Share", cell: (term) => withBar(term.share, totalOf(term)), numeric: true },
      { title: "Before", cell: before, numeric: true },
    ],
    terms.slice(0, TERMS_SHOWN),
  );
  const unrecorded = terms.some(({ usual_share, usual_total }) => usual_share !== null && usual_total === null);
  return box("", shown, unrecorded && small(`“Before” is of the authors of ${counted(baseline_read, "earlier posts")}.`));
}

/** @type {(row: {usual_share: ?number, usual_total: ?number}) => Child} */
function before({ usual_share, usual_total }) {
  if (usual_share === null || usual_total === null) {
    return usual_share === null ? "–" : roughPercent(usual_share);
  }
  return isTooFew(usual_total) ? "Too few" : [roughPercent(usual_share), small(`of ${count(usual_total)}`)];
}
