// What is drawn on a chart besides its lines, as shapes that a canvas and an SVG file can both hold.

import { overlayShapes } from "./outcome.js";
import { runs } from "./runs.js";
import { bucketsOf } from "./scene.js";

/** @import { Line, Scene } from "./scene.js" */

/**
 * Colours are named as in tokens.css.
 *
 * @typedef {{d: string, fill?: string, stroke?: string, width?: number, dash?: number[], opacity?: number}} Path
 * @typedef {{text: string, x: number, y: number, fill: string, size: number, weight?: number, anchor?: "start" | "middle" | "end"}} Label
 * @typedef {Path | Label} Shape
 * @typedef {{top: number, height: number, x: (index: number) => number, y: (value: number) => number}} Area
 */

const TAG_SPACING = 18;

/** @type {(left: number, top: number, width: number, height: number) => string} */
export const rectangle = (left, top, width, height) => `M${left} ${top}h${width}v${height}h${-width}z`;

/** @type {(x: number, y: number, radius: number) => string} */
export const circle = (x, y, radius) => `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

/** The marks that fill a stretch of time, by their kind in the key. @type {Record<string, (left: number, top: number, width: number, height: number) => Shape[]>} */
export const STRIPES = {
  gap: (left, top, width, height) => [{ d: hatching(left, top, width, height), stroke: "hatch" }],
  partial: (...box) => [{ d: rectangle(...box), fill: "rule" }],
  few: (left, top, width, height) => [{ d: every(5, 1.5, height).map((y) => `M${left + 1} ${top + y}h${width - 1}`).join(""), stroke: "edge", dash: [1, 4] }],
};

/** @type {(x: number, y: number) => Shape} */
export const alertSign = (x, y) => ({ d: `M${x} ${y}l-5.5 -9h11z`, fill: "alert" });

/**
 * A line's letter in a disc, or a note's number in a square.
 *
 * @type {(text: string, x: number, y: number, hue: string, round: boolean) => Shape[]}
 */
export const tag = (text, x, y, hue, round) => [
  { d: round ? circle(x, y, 8) : rectangle(x - 8, y - 8, 16, 16), fill: hue },
  { text, x, y, fill: "card", size: 10.5, weight: 600, anchor: "middle" },
];

/** @type {(area: Area, scene: Scene) => Shape[]} */
export function marksBehind(area, scene) {
  const buckets = bucketsOf(scene);
  const { top, height, x } = area;
  const stripes = (/** @type {keyof (typeof buckets)[number]} */ mark) =>
    runs(buckets, (bucket) => bucket[mark]).map(([first, last]) => {
      const width = Math.max(x(last + 0.5) - x(first - 0.5), 3);
      return { left: x((first + last) / 2) - width / 2, width };
    });
  return [
    ...stripes("seeded").map(({ left, width }) => ({ d: rectangle(left, top + height - 5, width, 5), fill: "ink", opacity: 0.35 })),
    ...stripes("missing").flatMap(({ left, width }) => STRIPES.gap(left, top, width, height)),
    ...stripes("partial").flatMap(({ left, width }) => STRIPES.partial(left, top, width, height)),
    ...[...stripes("few"), ...stripes("withheld")].flatMap(({ left, width }) => STRIPES.few(left, top, width, height)),
    ...stripes("alert").flatMap(({ left, width }) => [{ d: rectangle(left, top, width, height), fill: "alert", opacity: 0.16 }, alertSign(left + width / 2, top - 1)]),
    ...scene.lines.flatMap((line) => ribbons(area, line)),
    ...buckets.flatMap((bucket, i) => (bucket.newVersion ? [{ d: `M${x(i - 0.5)} ${top}v${height}`, stroke: "ink", dash: [5, 3] }] : [])),
  ];
}

/** @type {(area: Area, scene: Scene) => Shape[]} */
export const marksInFront = (area, scene) => [
  ...(scene.overlay ? overlayShapes(area, scene.overlay) : []),
  ...scene.lines.flatMap((line) => dots(area, line)),
  ...notePins(area, scene),
  ...(scene.lines.length > 1 ? letters(area, scene.lines) : []),
];

/** @type {(step: number, from: number, until: number) => number[]} */
const every = (step, from, until) => Array.from({ length: Math.ceil((until - from) / step) }, (_, i) => from + i * step);

/** @type {(left: number, top: number, width: number, height: number) => string} */
const hatching = (left, top, width, height) =>
  every(6, 6, width + height)
    .map((reach) => `M${left + Math.max(0, reach - height)} ${top + Math.min(reach, height)}L${left + Math.min(reach, width)} ${top + Math.max(0, reach - width)}`)
    .join("");

/** @type {(area: Area, line: Line) => Shape[]} */
const ribbons = ({ x, y }, { steps, hue, corrected }) =>
  runs(steps, (step) => Boolean(step.range), (step) => step.point.new_version).map(([first, last]) => {
    const edge = (/** @type {"low" | "high"} */ side) => {
      const heights = steps.slice(first, last + 1).map((step) => y(step.range?.[side] ?? 0));
      const between = heights.map((height, i) => `${x(first + i)} ${height}`);
      return [`${x(first - 0.5)} ${heights[0]}`, ...between, `${x(last + 0.5)} ${heights.at(-1)}`];
    };
    return { d: `M${[...edge("high"), ...edge("low").reverse()].join("L")}z`, fill: hue, opacity: corrected ? 0.24 : 0.14 };
  });

/**
 * Hollow dots for tentative values, and solid ones for values that have no neighbour to be joined to.
 *
 * @type {(area: Area, line: Line) => Shape[]}
 */
function dots({ x, y }, { steps, hue }) {
  const empty = (/** @type {number} */ i) => (steps[i]?.value ?? null) === null;
  return steps.flatMap(({ value, tentative }, i) =>
    value !== null && (tentative || (empty(i - 1) && empty(i + 1)))
      ? [{ d: circle(x(i), y(value), tentative ? 3.2 : 1.6), fill: tentative ? "card" : hue, stroke: hue, width: 1.5 }]
      : [],
  );
}

/** @type {(area: Area, scene: Scene) => Shape[]} */
function notePins({ top, height, x }, { notes }) {
  let previous = -Infinity;
  return notes.flatMap(({ index, number }) => {
    previous = Math.max(x(index), previous + TAG_SPACING);
    return [{ d: `M${previous} ${top - 14}L${x(index)} ${top - 10}V${top + height}`, stroke: "edge" }, ...tag(String(number), previous, top - 21, "ink", false)];
  });
}

/**
 * Each line ends in its letter, so that colour is never all that tells lines apart.
 *
 * @type {(area: Area, lines: Line[]) => Shape[]}
 */
function letters({ top, height, x, y }, lines) {
  const ends = lines.flatMap((line) => {
    const value = (line.steps.findLast((step) => step.value !== null && !step.tentative) ?? line.steps.at(-1))?.value ?? null;
    return value === null ? [] : [{ line, at: y(value) }];
  });
  let limit = top + height;
  return ends.sort((a, b) => b.at - a.at).flatMap(({ line, at }, i) => {
    const place = Math.max(Math.min(at, limit), top + (ends.length - 1 - i) * TAG_SPACING);
    limit = place - TAG_SPACING;
    return tag(line.letter, x(line.steps.length - 0.5) + 12, place, line.hue, true);
  });
}
