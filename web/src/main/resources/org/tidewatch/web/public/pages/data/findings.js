// What was read from an archive, in an inspection or in the replay itself.

import { box, html, paragraph } from "../../js/ui/dom.js";
import { facts } from "../../js/ui/layout.js";
import { notice } from "../../js/ui/notice.js";
import { count, counted, dateRange, dayNumber, share, zoneName } from "../../js/words/format.js";
import { languageName } from "../../js/words/slices.js";

/** @import { Format, Inspection, Outcomes, Reading } from "./types.js" */

const MOST_LANGUAGES = 8;

/** @param {Outcomes} amounts */
export const sum = (amounts) => Object.values(amounts).reduce((/** @type {number} */ total, amount) => total + (amount ?? 0), 0);

/** @param {string[]} names */
const firstOf = ([first, ...others]) => first + (others.length > 0 ? ` and ${count(others.length)} more` : "");

/** @param {Format} format */
const formatLine = ({ sources, name, packing }) =>
  html`<li><strong>${name}</strong>${packing.length > 0 && ` in ${packing.join(", ")}`}: ${firstOf(sources)}</li>`;

/** @param {Inspection} found */
export function findings(found) {
  const inputs = sum(found.inputs);
  const days = found.days ? { from: found.days.first, to: found.days.last } : found.seen;
  const formats = found.formats.length > 0 && html`<ul class="plain">${found.formats.map(formatLine)}</ul>`;
  // Figures of a reading that broke off would pass for the file's.
  if (found.refusal) {
    return box("stack tight", formats, rejectList(found, found.inputs));
  }
  const figures = facts([
    ["Posts", count(found.inputs.counted ?? 0), "with reposts, edits and repeats"],
    ["Days", days ? count(dayNumber(days.to) - dayNumber(days.from) + 1) : "None", days ? dateRange(days.from, days.to) : ""],
    ["Left out", count(inputs - (found.inputs.counted ?? 0) - (found.inputs.rejected ?? 0)), "notices, removed posts, or outside the period"],
    ["Unreadable", count(found.inputs.rejected ?? 0), `of ${counted(inputs, "inputs")}`],
  ]);
  return box(
    "stack",
    formats,
    found.unfinished > 0 &&
      notice("info", "These figures are for a sample", `${counted(found.unfinished, "files")} could not be read to the end in a few seconds. The replay reads everything.`),
    figures,
    sum(found.languages) > 0 && paragraph(`Languages of ${counted(sum(found.languages), "posts")}, without reposts: ${languageList(found.languages)}.`),
    remarks(found, found.inputs),
  );
}

/** What a reader of the numbers must know. @type {(reading: Reading, outcomes: Outcomes) => import("../../js/ui/dom.js").Child} */
export function remarks(reading, outcomes) {
  const { authorless, days, placed, unscored } = reading;
  const missed = unscored ? sum(unscored.by_language) : 0;
  /** @type {(amount: number | undefined, treatment: string) => string | false} */
  const empty = (amount = 0, treatment) => amount > 0 && `Days with no post (${zoneName(days?.zone ?? "")}): ${count(amount)}, ${treatment}.`;
  const lines = [
    unscored &&
      missed > 0 &&
      `Unscored, and left out of every share: ${count(missed)} of ${counted(unscored.posts, "posts")} (${share(missed / unscored.posts)}): ${languageList(unscored.by_language)}.`,
    authorless.posts > 0 &&
      `No author, and so in no count of authors: ${count(authorless.posts)} of ${counted(authorless.total, "posts")}.` +
        (authorless.files.length > 0 ? ` None was found in ${firstOf(authorless.files)}; “Author column” names one.` : ""),
    placed &&
      placed.naming + placed.with_origin > 0 &&
      `Of ${counted(placed.posts, "posts")}, ${count(placed.naming)} name a place and ${count(placed.with_origin)} have an origin.`,
    empty(days?.zero, "counted as zero"),
    empty(days?.undeclared, "shown as missing. If they were collected, “Covered” makes them zero"),
    empty(days?.unrecorded, "shown as missing, as no recording covers them"),
    days &&
      days.concealed > 0 &&
      `The recording lacks ${counted(days.concealed, "posts")}, as their authors wish or may wish. Counts are lower than they were live, and shares are of the other posts.`,
  ].filter((line) => typeof line === "string");
  return [lines.length > 0 && html`<ul class="remarks">${lines.map((line) => html`<li>${line}</li>`)}</ul>`, rejectList(reading, outcomes)];
}

/** @type {(reading: Reading, outcomes: Outcomes) => import("../../js/ui/dom.js").Html | false} */
const rejectList = ({ rejects }, { rejected = 0 }) =>
  rejects.length > 0 &&
  html`<details ?open=${rejects.length <= 3}>
    <summary>${rejects.length < rejected ? `The first ${count(rejects.length)} that` : "What"} could not be read</summary>
    <ul class="remarks">${rejects.map((reject) => html`<li>${reject}</li>`)}</ul>
  </details>`;

/** @param {Record<string, number>} posts */
function languageList(posts) {
  const ranked = Object.entries(posts).sort(([, one], [, other]) => other - one);
  const named = ranked.slice(0, MOST_LANGUAGES).map(([code, amount]) => `${code === "und" ? "no known language" : languageName(code)} ${count(amount)}`);
  const others = sum(Object.fromEntries(ranked.slice(MOST_LANGUAGES)));
  return [...named, ...(others > 0 ? [`others ${count(others)}`] : [])].join(", ");
}
