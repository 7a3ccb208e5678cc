// How many posts the model left unscored, and in which languages.

import { isTooFew, sampleText } from "../../js/words/bases.js";
import { count, counted, dateRange, dayAndMonth, roughPercent } from "../../js/words/format.js";
import { languageName } from "../../js/words/slices.js";

/** @import { Scoring } from "./picture.js" */

const MOST_LANGUAGES = 3;

/** @param {Scoring} scoring */
export function scoringVerdict({ from, to, posts, unscored }) {
  const when = from === to ? ` on ${dayAndMonth(from)}` : "";
  if (unscored === posts || isTooFew(posts)) {
    return `${count(posts - unscored)} of ${counted(posts, "posts")} scored${when}`;
  }
  // Rounding must not make all out of nearly all.
  return `${roughPercent(Math.min(unscored / posts, 0.99))} of posts unscored${when}`;
}

/** Ends with a space, unless it is empty. @param {?Scoring} scoring */
export function scoringDetail(scoring) {
  const sample = scoring?.sample && `Signals rest on ${sampleText(scoring.sample)}. `;
  return (sample ?? "") + unscoredDetail(scoring);
}

/** @param {?Scoring} scoring */
function unscoredDetail(scoring) {
  if (!scoring?.unscored) {
    return "";
  }
  const { from, to, posts, unscored, sound } = scoring;
  const consequence = sound ? "" : "Signals say nothing of those. ";
  return `${count(posts - unscored)} of ${count(posts)} scored (${dateRange(from, to)}). ${languagesOf(scoring) || `That leaves ${count(unscored)} unscored`}. ${consequence}`;
}

/** @param {Scoring} scoring */
function languagesOf({ languages, unscored }) {
  const named = Object.entries(languages).sort(([, a], [, b]) => b - a).slice(0, MOST_LANGUAGES);
  const rest = unscored - named.reduce((sum, [, posts]) => sum + posts, 0);
  const parts = named.map(([code, posts]) => `${count(posts)} ${code === "und" ? "with no text or language" : `in ${languageName(code)}`}`);
  return named.length > 0 && `Unscored: ${[...parts, ...(rest > 0 ? [`${count(rest)} more`] : [])].join(", ")}`;
}
