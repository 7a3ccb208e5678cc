// What is drawn on a chart besides its lines.

import { colour, dots, hatch, paint, tag } from "./pen.js";
import { runs } from "./runs.js";
import { bucketsOf } from "./scene.js";

/** @import uPlot from "/uplot/dist/uPlot.esm.js" */
/** @import { Area } from "./pen.js" */
/** @import { Line, Scene } from "./scene.js" */

const TAG_SPACING = 18;

/** @type {(plot: uPlot, scene: Scene) => void} */
export function drawBehind(plot, scene) {
  const buckets = bucketsOf(scene);
  paint(plot, (pen, area) => {
    const { top, height, x } = area;
    const stripes = (/** @type {(bucket: (typeof buckets)[number]) => boolean} */ matches) =>
      runs(buckets, matches).map(([first, last]) => {
        const width = Math.max(x(last + 0.5) - x(first - 0.5), 3);
        return { left: x((first + last) / 2) - width / 2, width };
      });

    stripes((bucket) => bucket.missing).forEach(({ left, width }) => hatch(pen, left, top, width, height));
    for (const { left, width } of stripes((bucket) => bucket.partial)) {
      pen.fillStyle = colour("rule");
      pen.fillRect(left, top, width, height);
    }
    pen.fillStyle = dots(pen);
    stripes((bucket) => bucket.few).forEach(({ left, width }) => pen.fillRect(left, top, width, height));
    for (const { left, width } of stripes((bucket) => bucket.alert)) {
      pen.fillStyle = colour("alert");
      pen.globalAlpha = 0.16;
      pen.fillRect(left, top, width, height);
      pen.globalAlpha = 1;
      pen.fill(new Path2D(`M${left + width / 2} ${top - 1}l-5.5 -9h11z`));
    }
    scene.lines.forEach((line) => drawRibbon(pen, area, line));
    pen.strokeStyle = colour("ink");
    pen.setLineDash([5, 3]);
    buckets.forEach((bucket, i) => bucket.newVersion && pen.stroke(new Path2D(`M${x(i - 0.5)} ${top}v${height}`)));
  });
}

/** @type {(plot: uPlot, scene: Scene) => void} */
export function drawInFront(plot, scene) {
  paint(plot, (pen, area) => {
    scene.lines.forEach((line) => drawDots(pen, area, line));
    drawNotes(pen, area, scene);
    if (scene.lines.length > 1) {
      drawLetters(pen, area, scene.lines);
    }
  });
}

/** @type {(pen: CanvasRenderingContext2D, area: Area, line: Line) => void} */
function drawRibbon(pen, { x, y }, { steps, hue, corrected }) {
  pen.fillStyle = colour(hue);
  pen.globalAlpha = corrected ? 0.24 : 0.14;
  for (const [first, last] of runs(steps, (step) => Boolean(step.range), (step) => step.point.new_version)) {
    const edge = (/** @type {"low" | "high"} */ side) => {
      const heights = steps.slice(first, last + 1).map((step) => y(step.range?.[side] ?? 0));
      const between = heights.map((height, i) => `${x(first + i)} ${height}`);
      return [`${x(first - 0.5)} ${heights[0]}`, ...between, `${x(last + 0.5)} ${heights.at(-1)}`];
    };
    pen.fill(new Path2D(`M${[...edge("high"), ...edge("low").reverse()].join("L")}z`));
  }
  pen.globalAlpha = 1;
}

/**
 * Hollow dots for tentative values, and solid ones for values that have no neighbour to be joined to.
 *
 * @type {(pen: CanvasRenderingContext2D, area: Area, line: Line) => void}
 */
function drawDots(pen, { x, y }, { steps, hue }) {
  const empty = (/** @type {number} */ i) => (steps[i]?.value ?? null) === null;
  steps.forEach(({ value, tentative }, i) => {
    if (value !== null && (tentative || (empty(i - 1) && empty(i + 1)))) {
      pen.beginPath();
      pen.arc(x(i), y(value), tentative ? 3.2 : 1.6, 0, 2 * Math.PI);
      pen.fillStyle = colour(tentative ? "card" : hue);
      pen.strokeStyle = colour(hue);
      pen.lineWidth = 1.5;
      pen.fill();
      pen.stroke();
    }
  });
}

/** @type {(pen: CanvasRenderingContext2D, area: Area, scene: Scene) => void} */
function drawNotes(pen, { top, height, x }, { notes }) {
  let previous = -Infinity;
  for (const { index, number } of notes) {
    previous = Math.max(x(index), previous + TAG_SPACING);
    pen.strokeStyle = colour("edge");
    pen.lineWidth = 1;
    pen.stroke(new Path2D(`M${previous} ${top - 14}L${x(index)} ${top - 10}V${top + height}`));
    tag(pen, String(number), previous, top - 21, "ink", false);
  }
}

/**
 * Each line ends in its letter, so that colour is never all that tells lines apart.
 *
 * @type {(pen: CanvasRenderingContext2D, area: Area, lines: Line[]) => void}
 */
function drawLetters(pen, { top, height, x, y }, lines) {
  const ends = lines.flatMap((line) => {
    const value = (line.steps.findLast((step) => step.value !== null && !step.tentative) ?? line.steps.at(-1))?.value ?? null;
    return value === null ? [] : [{ line, at: y(value) }];
  });
  let limit = top + height;
  ends.sort((a, b) => b.at - a.at).forEach(({ line, at }, i) => {
    const place = Math.max(Math.min(at, limit), top + (ends.length - 1 - i) * TAG_SPACING);
    tag(pen, line.letter, x(line.steps.length - 0.5) + 12, place, line.hue, true);
    limit = place - TAG_SPACING;
  });
}
