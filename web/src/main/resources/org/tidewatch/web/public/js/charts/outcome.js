// An outcome on a chart of series: its value in each bucket, and its line with an axis of its own on the right.

import { compact, dateOf, dateRange, dayNumber, fullDate, plusDays } from "../words/format.js";
import { runs } from "./runs.js";

/** @import { Outcome, Period } from "../api/outcomes.js" */
/** @import { Grain, Point } from "../api/types.js" */
/** @import { Area, Shape } from "./marks.js" */

/**
 * @typedef {object} Overlay
 * @property {string} name
 * @property {boolean} percent
 * @property {string} measure what one value is, such as "each week"
 * @property {(Period | undefined)[]} steps for each bucket
 */

/** The room that its axis needs on the right. */
export const AXIS_WIDTH = 56;
export const DASH = [6, 3];
const NUMBER = new Intl.NumberFormat("en-GB", { maximumSignificantDigits: 5 });
const TICK_SPACING = 42;

/**
 * A bucket gets the value of the period that holds it, or for a week its Thursday. Only days are pooled, into whole weeks.
 *
 * @type {(outcome: Outcome, axis: Point[], grain: Grain) => Overlay}
 */
export function overlayOf({ name, percent, period, values }, axis, grain) {
  const pooled = grain === "week" && period === "day";
  /** @type {Map<number, Period>} */
  const byDay = new Map();
  const [from, to] = axis.length > 0 ? [dayNumber(axis[0].start), dayNumber(axis[axis.length - 1].end)] : [0, -1];
  for (const value of values) {
    for (let day = Math.max(from, dayNumber(value.first_day)); day <= Math.min(to, dayNumber(value.last_day)); day++) {
      byDay.set(day, value);
    }
  }
  const weekFrom = (/** @type {string} */ start) => {
    const days = [0, 1, 2, 3, 4, 5, 6].flatMap((i) => byDay.get(dayNumber(start) + i) ?? []);
    const base = days.reduce((sum, day) => sum + day.base, 0);
    const value = days.reduce((sum, day) => sum + day.value * day.base, 0) / base;
    return days.length === 7 ? { first_day: dateOf(start), last_day: plusDays(start, 6), value, base } : undefined;
  };
  const steps = axis.map(({ start }) => (pooled ? weekFrom(start) : byDay.get(dayNumber(start) + (grain === "week" ? 3 : 0))));
  return { name, percent, measure: pooled ? "each week’s mean a day" : `each ${period}`, steps };
}

/** @param {Overlay} overlay */
export const overlayLabel = ({ name, measure }) => `${name}, ${measure} (right axis)`;

/**
 * Its value in a bucket, and the days that this stands for.
 *
 * @type {(overlay: Overlay, index: number) => [value: string, days: string]}
 */
export function overlayReading({ steps, percent }, index) {
  const step = steps[index];
  if (!step) {
    return ["–", "No value. This is a gap, not a zero."];
  }
  const days = step.first_day === step.last_day ? fullDate(step.first_day) : dateRange(step.first_day, step.last_day);
  return [`${NUMBER.format(step.value)}${percent ? "%" : ""}`, `For ${days}`];
}

/**
 * Its axis starts at zero, like the signal's, unless it has values below that.
 *
 * @type {(area: Area, overlay: Overlay) => Shape[]}
 */
export function overlayShapes(area, { steps, percent }) {
  const known = steps.flatMap((step) => step?.value ?? []);
  if (known.length === 0) {
    return [];
  }
  const low = 1.06 * known.reduce((least, value) => Math.min(least, value), 0);
  const high = 1.06 * known.reduce((most, value) => Math.max(most, value), 0) || (low < 0 ? 0 : 1);
  const y = (/** @type {number} */ value) => area.top + (area.height * (high - value)) / (high - low);
  const least = ((high - low) * TICK_SPACING) / Math.max(area.height, TICK_SPACING);
  const tick = [1, 2, 5, 10].map((digit) => digit * 10 ** Math.floor(Math.log10(least))).find((size) => size >= least) ?? least;
  const right = area.x(steps.length - 0.5);
  /** @type {Shape[]} */
  const shapes = [];
  for (let i = Math.ceil(low / tick) || 0; i * tick <= high; i++) {
    const text = `${(tick < 1000 ? NUMBER.format : compact)(i * tick)}${percent ? "%" : ""}`;
    shapes.push({ d: `M${right} ${y(i * tick)}h4`, stroke: "outcome" }, { text, x: right + 7, y: y(i * tick), fill: "outcome", size: 12 });
  }
  const parts = runs(steps, (step) => step !== undefined).map(([first, last]) =>
    // A value with gaps on both sides is a dash across its bucket.
    (first === last ? [first - 0.4, first + 0.4] : Array.from({ length: last - first + 1 }, (_, i) => first + i)).map((at) => `${area.x(at)} ${y(steps[Math.round(at)]?.value ?? 0)}`),
  );
  return [...shapes, { d: parts.map((points) => `M${points.join("L")}`).join(""), stroke: "outcome", width: 1.6, dash: DASH }];
}
