// What a chart shows, worked out from the API's answers.

import { isTooFew } from "../words/bases.js";
import { dateOf } from "../words/format.js";

/** @import { Alert, Band, Grain, Note, Point, Series, Value } from "../api/types.js" */

/**
 * @typedef {"share" | "posts" | "authors"} Unit
 * @typedef {{topic: string, source: string, language: string, split: string, signal: string}} Subject
 * @typedef {{subject: Subject, series: Series, alerts: Alert[], bands: Band[]}} Fetched
 * @typedef {{subject: Subject, name: string, letter: string, hue: string, corrected: boolean, steps: Step[]}} Line
 * @typedef {Note & {index: number, number: number}} PlacedNote
 * @typedef {{unit: Unit, grain: Grain, lines: Line[], notes: PlacedNote[], overlay?: import("./outcome.js").Overlay}} Scene every line has the same buckets
 */

/**
 * One bucket of one line.
 *
 * @typedef {object} Step
 * @property {Point} point
 * @property {?number} value null where there is nothing to draw, which is not the same as zero
 * @property {{low: number, high: number, expected?: number}} [range] what was expected, or a corrected rate's interval
 * @property {boolean} tentative still open, or only partly collected
 * @property {boolean} few a share of too few posts, which has no value
 * @property {Alert[]} alerts
 */

/** @param {Fetched} fetched */
export const hasCorrection = ({ series, subject }) => series.points.some((point) => point.signals[subject.signal]?.corrected);

/**
 * A line never mixes corrected and uncorrected values: where a corrected one has no correction, it has a gap.
 *
 * @param {Fetched} fetched
 * @param {Unit} unit
 * @param {boolean} corrected
 * @param {Point[]} axis the buckets of every line in the chart
 * @returns {Step[]}
 */
export function stepsOf({ subject, series, alerts, bands }, unit, corrected, axis = series.points) {
  const points = new Map(series.points.map((point) => [point.start, point]));
  const expected = new Map(bands.map((band) => [`${band.start} ${band.version}`, band]));
  return axis.map(({ start, end }) => {
    /** @type {Point} */
    const point = points.get(start) ?? { start, end, status: "missing", stage: null, provisional: false, coverage: 0, version: null, new_version: false, signals: {} };
    const value = point.signals[subject.signal];
    const few = unit === "share" && Boolean(value?.total) && isTooFew(value?.total ?? 0);
    const drawn = corrected ? (value?.corrected?.rate ?? null) : valueIn(value, unit);
    const range = corrected ? (value?.corrected ?? undefined) : rangeIn(expected.get(`${start} ${point.version}`), unit);
    return {
      point,
      value: few ? null : drawn,
      range: few ? undefined : range,
      few,
      tentative: point.provisional || point.status === "partial",
      alerts: alerts.filter((alert) => (series.grain === "hour" ? alert.start === start : holds(point, alert.date))),
    };
  });
}

/** @param {Fetched[]} all */
export function sharedAxis(all) {
  const points = new Map(all.flatMap(({ series }) => series.points.map((point) => [point.start, point])));
  return [...points.values()].sort((a, b) => Date.parse(a.start) - Date.parse(b.start));
}

/**
 * Numbers the notes that fall on the axis, from left to right.
 *
 * @type {(notes: Note[], axis: Point[]) => PlacedNote[]}
 */
export const placeNotes = (notes, axis) =>
  notes
    .map((note) => ({ ...note, index: axis.findIndex((point) => holds(point, note.date)) }))
    .filter(({ index }) => index >= 0)
    .map((note, i) => ({ ...note, number: i + 1 }));

/**
 * What is marked across all lines, for each bucket.
 *
 * @param {Scene} scene
 */
export const bucketsOf = ({ lines }) =>
  lines[0].steps.map((_, i) => {
    const steps = lines.map((line) => line.steps[i]);
    return {
      missing: steps.every(({ point }) => point.status === "missing"),
      partial: steps.some(({ point }) => point.status === "partial"),
      provisional: steps.some(({ point }) => point.provisional),
      few: steps.some((step) => step.few),
      withheld: steps.some(({ point }) => point.status === "withheld"),
      seeded: steps.some(({ point }) => point.seeded),
      newVersion: steps.some(({ point }) => point.new_version),
      alert: steps.some(({ alerts }) => alerts.length > 0),
    };
  });

/** @type {(point: Point, date: string) => boolean} */
const holds = ({ start, end }, date) => date === dateOf(start) || (date > dateOf(start) && date < dateOf(end));

/** @type {(value: Value | undefined, unit: Unit) => ?number} */
function valueIn(value, unit) {
  if (!value) {
    return null;
  }
  if (unit === "share") {
    return value.total ? value.count / value.total : null;
  }
  return unit === "authors" ? value.authors : value.count;
}

/** @type {(band: Band | undefined, unit: Unit) => Step["range"]} */
function rangeIn(band, unit) {
  const total = unit === "share" ? band?.total : 1;
  const most = unit === "share" ? 1 : Infinity;
  return band && total ? { low: band.low / total, high: Math.min(band.high / total, most), expected: band.expected / total } : undefined;
}
