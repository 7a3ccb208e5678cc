// Charts as files.

import { fill, html, region, svg } from "../ui/dom.js";
import { marksBehind, marksInFront } from "./marks.js";
import { AXIS_WIDTH } from "./outcome.js";
import { colour } from "./pen.js";
import { columns, valueAxis } from "./plot.js";
import { runs } from "./runs.js";
import { timeTicks } from "./ticks.js";

/** @import { Area, Shape } from "./marks.js" */
/** @import { Scene } from "./scene.js" */

/** One strip of a picture, with its top left corner at the origin. @typedef {{height: number, shapes: Shape[]}} Strip */

const MARGIN = 32;
const [LEFT, TOP, RIGHT, BOTTOM] = [48, 32, 24, 28];
const TICK_SPACING = 42;
/** A picture keeps its sharpness on a dense screen, and in print. */
const PIXELS_PER_UNIT = 2;

/**
 * What uPlot draws on the page, with its axes and marks.
 *
 * @type {(scene: Scene, width: number, height: number) => Strip}
 */
export function plotStrip(scene, width, height) {
  const starts = scene.lines[0].steps.map((step) => step.point.start);
  const { top: highest, steps, label } = valueAxis(scene);
  const [across, floor] = [width - LEFT - (scene.overlay ? AXIS_WIDTH : RIGHT), height - BOTTOM];
  /** @type {Area} */
  const area = { top: TOP, height: floor - TOP, x: (index) => LEFT + ((index + 0.5) / Math.max(1, starts.length)) * across, y: (value) => floor - Math.min(1, value / highest) * (floor - TOP) };
  const step = steps.find((size) => (size / highest) * area.height >= TICK_SPACING) ?? highest;
  const levels = Array.from({ length: Math.floor(highest / step + 1e-9) + 1 }, (_, i) => i * step);
  /** @type {Shape[]} */
  const axes = levels.flatMap((value) => [
    { d: `M${LEFT} ${area.y(value)}h${across}`, stroke: value === 0 ? "hatch" : "grid" },
    { text: label(value), x: LEFT - 6, y: area.y(value), fill: "muted", size: 12, anchor: "end" },
  ]);
  for (const [index, text] of timeTicks(starts, across)) {
    axes.push({ d: `M${area.x(index)} ${floor}v5`, stroke: "hatch" }, { text, x: area.x(index), y: floor + 16, fill: "muted", size: 12, anchor: "middle" });
  }
  const lines = columns(scene).slice(1).map((column, i) => {
    const values = [...column];
    const parts = runs(values, (value) => value !== null).map(([first, last]) => values.slice(first, last + 1).map((value, j) => `${area.x(first + j)} ${area.y(value ?? 0)}`));
    return { d: parts.map((points) => `M${points.join("L")}`).join(""), stroke: scene.lines[Math.floor(i / 2)].hue, width: 1.8, dash: i % 2 === 1 ? [2, 3] : undefined };
  });
  return { height, shapes: [...axes, ...marksBehind(area, scene), ...lines, ...marksInFront(area, scene)] };
}

/**
 * The strips below each other, as a file that needs no style sheet.
 *
 * @type {(title: string, strips: Strip[], width: number) => Blob}
 */
export function svgOf(title, strips, width) {
  let bottom = MARGIN;
  const groups = strips.map(({ height, shapes }) => svg`<g transform="translate(${MARGIN} ${(bottom += height) - height})">${shapes.map(shapeOf)}</g>`);
  const [across, down] = [width + 2 * MARGIN, Math.ceil(bottom + MARGIN)];
  const holder = region("");
  fill(
    holder,
    html`<svg width=${across} height=${down} viewBox="0 0 ${across} ${down}" font-family="Inter, system-ui, sans-serif" role="img" aria-label=${title}>
      <rect width=${across} height=${down} fill=${colour("card")} />
      ${groups}
    </svg>`,
  );
  // The comments are lit-html's own. XML allows no control characters, which a name or a note may hold.
  const markup = new XMLSerializer().serializeToString(holder.children[0]).replace(/<!--.*?-->/g, "").replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " ");
  return new Blob([markup], { type: "image/svg+xml" });
}

/** @param {Blob} drawing */
export async function pngOf(drawing) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(drawing) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(image.width * PIXELS_PER_UNIT, image.height * PIXELS_PER_UNIT);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** @param {Shape} shape */
function shapeOf(shape) {
  if ("text" in shape) {
    const { text, x, y, size, weight, anchor } = shape;
    return svg`<text x=${x} y=${y + 0.35 * size} fill=${colour(shape.fill)} font-size=${size} font-weight=${weight} text-anchor=${anchor}>${text}</text>`;
  }
  const { d, stroke, width, dash, opacity } = shape;
  const brief = d.replace(/(\.\d\d)\d+/g, "$1");
  return svg`<path d=${brief} fill=${shape.fill ? colour(shape.fill) : "none"} stroke=${stroke && colour(stroke)} stroke-width=${width} stroke-dasharray=${dash?.join(" ")} opacity=${opacity} />`;
}
