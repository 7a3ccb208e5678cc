// What the page draws, and the words above it.

import { overlayOf } from "../../js/charts/outcome.js";
import { hasCorrection, placeNotes, sharedAxis, stepsOf } from "../../js/charts/scene.js";
import { baseOf, rangeOfBases, unscoredText } from "../../js/words/bases.js";
import { baseName, hueOf, signalName, topicName } from "../../js/words/catalog.js";
import { count, counted, dateRange, plusDays, zoneName } from "../../js/words/format.js";
import { sliceNames } from "../../js/words/slices.js";
import { HUES } from "./view.js";

/** @import { Outcome } from "../../js/api/outcomes.js" */
/** @import { DataSet, Note } from "../../js/api/types.js" */
/** @import { Fetched, Line, Scene, Subject } from "../../js/charts/scene.js" */
/** @import { View } from "./view.js" */

/**
 * @typedef {object} Figure
 * @property {string} title
 * @property {string} subtitle
 * @property {string[]} bases what the lines rest on
 * @property {Scene} whole every line, with its range
 * @property {Scene[]} panels what is drawn
 * @property {boolean} correctable whether any line has corrected rates
 */

/** @type {(fetched: Fetched[], notes: Note[], view: View, dataSet: DataSet, outcome?: Outcome) => Figure} */
export function figureOf(fetched, notes, { unit, grain, apart, correct }, dataSet, outcome) {
  const axis = sharedAxis(fetched);
  const several = fetched.length > 1;
  const lines = fetched.map((one, i) => {
    const corrected = correct && unit === "share" && hasCorrection(one);
    const { subject } = one;
    const hue = several ? HUES[i] : hueOf(subject.signal);
    return { subject, name: nameOf(subject, dataSet), letter: HUES[i].toUpperCase(), hue, corrected, steps: stepsOf(one, unit, corrected, axis) };
  });
  const topics = lines.map((line) => line.subject.topic);
  const overlay = outcome && overlayOf(outcome, axis, grain);
  const whole = { unit, grain, lines, overlay, notes: placeNotes(notes.filter(({ topic }) => topic === null || topics.includes(topic)), axis) };
  // Weeks are drawn whole, so they may reach beyond the dates that were asked for.
  const [from, last] = [axis[0]?.start, axis.at(-1)?.start];
  const to = last && plusDays(last, grain === "week" ? 6 : 0);
  const signals = new Set(lines.map((line) => line.subject.signal));
  return {
    title: signals.size === 1 ? signalName(lines[0].subject.signal) : "Signals compared",
    subtitle: [
      measureOf(whole),
      ...(several ? [] : placeOf(lines[0].subject, dataSet)),
      ...(from && to ? [dateRange(from, to)] : []),
      zoneName(dataSet.zone),
    ].join(" · "),
    bases: lines.flatMap((line) => baseOfLine(line, whole).map((text) => `${several ? `${line.letter}: ` : ""}${text}`)),
    whole,
    panels: apart || !several ? lines.map((line) => ({ ...whole, lines: [line] })) : [{ ...whole, lines: lines.map(withoutExpected) }],
    correctable: unit === "share" && fetched.some(hasCorrection),
  };
}

/**
 * The word that must go with a model's figures.
 *
 * @param {Line} line
 */
export function standingOf({ subject, corrected, steps }) {
  if (!corrected) {
    return subject.signal === "posts" ? "" : "uncorrected";
  }
  return steps.some(({ point }) => point.signals[subject.signal]?.corrected?.at_least) ? "corrected, at least" : "corrected";
}

/**
 * The denominators of the shares that are drawn, and the posts that went unscored in these dates.
 *
 * @type {(line: Line, scene: Scene) => string[]}
 */
function baseOfLine({ subject: { signal }, steps }, { unit }) {
  const totals = steps.flatMap(({ point, value }) => (unit === "share" && value !== null ? (point.signals[signal]?.total ?? []) : []));
  const bases = steps.flatMap(({ point }) => point.signals[signal] ?? []).map(baseOf);
  const unscored = bases.reduce((sum, base) => sum + base.unscored, 0);
  const samples = bases.flatMap(({ sample }) => sample ?? []);
  const [drawn, all] = [samples.reduce((sum, one) => sum + one.drawn, 0), samples.reduce((sum, one) => sum + one.posts, 0)];
  const sentences = [
    totals.length > 0 && `Each share on the chart is of ${rangeOfBases(signal, totals)}.`,
    drawn < all && `It is counted in a sample of ${count(drawn)} in ${counted(all, "posts")}, so its posts and authors are not full counts.`,
    bases.some((base) => unscoredText(signal, base)) && `This leaves out ${counted(unscored, "unscored posts")}.`,
  ].filter(Boolean);
  return sentences.length > 0 ? [sentences.join(" ")] : [];
}

/** @type {(subject: Subject, dataSet: DataSet) => string[]} */
const placeOf = (subject, dataSet) => [topicName(subject.topic), ...sliceNames(subject, dataSet)];

/** @type {(subject: Subject, dataSet: DataSet) => string} */
const nameOf = (subject, dataSet) => [signalName(subject.signal), ...placeOf(subject, dataSet)].join(" · ");

/** @param {Scene} scene */
function measureOf({ unit, grain, lines }) {
  const bases = new Set(lines.map(({ subject }) => (subject.signal === "posts" ? "all posts" : baseName(subject.signal))));
  const share = `Share of ${bases.size === 1 ? [...bases][0] : "posts"}`;
  return `${{ share, posts: "Posts", authors: "Distinct authors" }[unit]} per ${grain}`;
}

/**
 * Expected ranges on top of each other could not be read.
 *
 * @param {Line} line
 */
const withoutExpected = (line) => (line.corrected ? line : { ...line, steps: line.steps.map((step) => ({ ...step, range: undefined })) });
