// The Explore page's address, read and written.

import { queryString } from "../../js/api/client.js";
import { dividerOf, subjectOf } from "../../js/ui/series-picker.js";

/** @import { DataSet, Grain } from "../../js/api/types.js" */
/** @import { Subject, Unit } from "../../js/charts/scene.js" */

/**
 * @typedef {object} View
 * @property {Subject[]} subjects the first is the page's own, and the others are compared with it
 * @property {Grain} grain
 * @property {Unit} unit
 * @property {string} [from] with no dates, the latest days
 * @property {string} [to]
 * @property {boolean} apart whether each series has a chart of its own
 * @property {boolean} correct whether to show corrected rates where there are any
 */

export const HUES = ["a", "b", "c", "d", "e", "f"];

/**
 * A replay's languages have days and weeks alone, and so has a language within a group.
 *
 * @type {(subjects: Subject[], dataSet: DataSet) => boolean}
 */
export const hasHours = (subjects, dataSet) =>
  subjects.every((subject) => {
    const divider = dividerOf(subject, dataSet)?.name;
    return !dataSet.languages_without_hours.includes(subject.language) && (!divider || (divider === "split" && subject.language === "*"));
  });

/** @type {(query: Record<string, string | undefined>, dataSet: DataSet) => View} */
export function viewOf(query, dataSet) {
  const first = subjectOf(query, dataSet);
  const others = (query.with?.split("|") ?? []).filter(Boolean).map((text) => subjectOf(Object.fromEntries(new URLSearchParams(text)), dataSet));
  const unit = /** @type {Unit[]} */ (["share", "posts", "authors"]).find((known) => known === query.unit);
  const subjects = [...new Map([first, ...others].map((subject) => [JSON.stringify(subject), subject])).values()].slice(0, HUES.length);
  const grain = /** @type {Grain} */ (query.grain || "day");
  return {
    subjects,
    grain: grain === "hour" && !hasHours(subjects, dataSet) ? "day" : grain,
    unit: unit ?? (first.signal === "posts" ? "posts" : "share"),
    from: query.from,
    // The rest of the last day would be drawn as a gap.
    to: query.to === dataSet.last_day && query.from ? undefined : query.to,
    apart: query.layout === "apart",
    correct: query.rates !== "uncorrected",
  };
}

/**
 * The parameters that show these series.
 *
 * @param {Subject[]} subjects
 */
export function queryFor([first, ...others]) {
  const brief = (/** @type {Subject} */ subject) => Object.fromEntries(Object.entries(subject).map(([part, value]) => [part, value === "*" ? "" : value]));
  return { ...brief(first), with: others.map((other) => queryString(brief(other)).slice(1)).join("|") };
}
