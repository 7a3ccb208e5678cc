import { send } from "../../js/api/client.js";
import { box, element, fill, html, paragraph, small } from "../../js/ui/dom.js";
import { facts } from "../../js/ui/layout.js";
import { notice } from "../../js/ui/notice.js";
import { contentWarning } from "../../js/ui/warning.js";
import { isTooFew, tooFewText } from "../../js/words/bases.js";
import { bucketName, count, counted, roughPercent } from "../../js/words/format.js";

/** @import { DataSet, Grain } from "../../js/api/types.js" */
/** @import { Child } from "../../js/ui/dom.js" */

/**
 * @typedef {object} Summary
 * @property {string[]} sources
 * @property {number} scanned
 * @property {number} found
 * @property {number} posts
 * @property {number} matches
 * @property {Grain} grain
 * @property {{start: string, matches: number, posts: number}[]} timeline
 * @property {{word: string, share: number}[]} words
 */

/** @type {(dataSet: DataSet, query: string) => Promise<Child[]>} */
export async function preview(dataSet, query) {
  /** @type {Summary} */
  const summary = await send("POST", "topics/preview", { dataset: dataSet.id }, { query });
  const { scanned, found, posts, matches, sources, words } = summary;
  if (scanned === 0) {
    return [notice("info", "No posts are held", "A preview reads the posts whose text is still kept, and this data set has none now.")];
  }
  const estimated = posts > scanned;
  const from = dataSet.sources.length > 1 ? ` from ${sources.join(" + ")}` : "";
  const basis = estimated ? `Estimated from ${count(found)} matching in a random ${counted(scanned, "posts")}${from}.` : `Among all ${counted(posts, "posts")}${from} whose text is held.`;
  if (found === 0) {
    return [notice("info", "Nothing matches", "Try other spellings joined by OR, or end a word with *."), small(basis)];
  }
  const share = (/** @type {number} */ part) => html`<span class="muted"> ${roughPercent(part)}</span>`;
  const chips = words.map((word) => html`<li><bdi>${word.word}</bdi>${share(word.share)}</li>`);
  const ofPosts = `${count(found)} of ${counted(scanned, "posts")} read`;
  /** @type {[string, string, string]} */
  const ofAll = isTooFew(scanned) ? ["Share of all posts", "–", `${ofPosts}. ${tooFewText()}`] : ["Share of all posts", roughPercent(matches / posts), ofPosts];
  const ofMatches = small(`Shares of the ${counted(found, "matching posts")} that were read.`);
  return [
    box("stack tight", facts([["Matching posts", `${estimated ? "about " : ""}${count(matches)}`], ofAll]), small(basis)),
    bars(summary),
    ...(chips.length > 0 ? [box("stack tight", html`<h3>Words that stand out in the matches</h3>`, html`<ul class="plain row words">${chips}</ul>`, ofMatches)] : []),
    examples(dataSet.id, query),
  ];
}

/** @param {Summary} summary */
function bars({ timeline, grain }) {
  const peak = timeline.reduce((best, bar) => (bar.matches > best.matches ? bar : best));
  const most = `Peak of ${count(peak.matches)} (${bucketName(peak.start, grain)})`;
  const columns = timeline.map(({ start, matches, posts }) => {
    const title = `${bucketName(start, grain)}: ${posts > 0 ? count(matches) : "no posts held"}`;
    return html`<span class=${posts > 0 ? "" : "gap"} title=${title} .style=${`height: ${posts > 0 ? (100 * matches) / peak.matches : 100}%`}></span>`;
  });
  return box(
    "stack tight",
    box("row apart", html`<h3>Matches by ${grain}</h3>`, small(most)),
    html`<div class="bars" role="img" aria-label="Matches by ${grain}. ${most}">${columns}</div>`,
    box("row apart", small(bucketName(timeline[0].start, grain)), small(bucketName(timeline[timeline.length - 1].start, grain))),
  );
}

/** @type {(dataset: string, query: string) => HTMLElement} */
function examples(dataset, query) {
  const place = element("div", { className: "stack tight", tabIndex: -1 });
  const heading = html`<h3>Examples</h3>`;
  fill(
    place,
    heading,
    contentWarning("Show examples", async () => {
      /** @type {{texts: string[]}} */
      const { texts } = await send("POST", "topics/examples", { dataset }, { query });
      const posts = texts.map((text) => html`<li dir="auto">${text}</li>`);
      fill(place, heading, html`<ul class="plain examples">${posts}</ul>`, paragraph(small("Chosen at random. Handles and links are masked.")));
      place.focus();
    }),
  );
  return place;
}
