import uPlot from "/uplot/dist/uPlot.esm.js";
import { compact, percent } from "../words/format.js";
import { marksBehind, marksInFront } from "./marks.js";
import { AXIS_WIDTH } from "./outcome.js";
import { colour, font, paint } from "./pen.js";
import { timeTicks } from "./ticks.js";

/** @import { Line, Scene } from "./scene.js" */

const COUNT_TICKS = Array.from({ length: 12 }, (_, power) => [1, 2, 5].map((digit) => digit * 10 ** power)).flat();
const SHARE_TICKS = COUNT_TICKS.map((tick) => tick / 1e6);

/**
 * A plot whose x values are the indexes of buckets, so that it needs to know nothing of time zones. The scene may
 * change, but not the number or colours of its lines, nor whether it has an overlay.
 *
 * @param {HTMLElement} target
 * @param {{width: number, height: number}} size
 * @param {() => Scene} scene
 * @param {uPlot.Hooks.Arrays} listeners
 */
export function createPlot(target, size, scene, listeners) {
  const axis = { font: font(12), stroke: () => colour("muted"), gap: 4 };
  const starts = () => scene().lines[0].steps.map((step) => step.point.start);
  /** @type {Map<number, string>} */
  let ticks = new Map();
  return new uPlot(
    {
      ...size,
      padding: [32, scene().overlay ? AXIS_WIDTH : 24, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { setScale: false, x: Boolean(listeners.setSelect), dist: 8 }, points: { size: 8 } },
      scales: {
        x: { time: false, range: () => [-0.5, Math.max(1, starts().length) - 0.5] },
        y: { range: () => [0, valueAxis(scene()).top] },
      },
      axes: [
        {
          ...axis,
          size: 28,
          grid: { show: false },
          ticks: { stroke: () => colour("hatch"), width: 1, size: 5 },
          border: { show: true, stroke: () => colour("hatch"), width: 1 },
          splits: (plot) => [...(ticks = timeTicks(starts(), plot.bbox.width / devicePixelRatio)).keys()],
          values: (_, splits) => splits.map((index) => ticks.get(index) ?? ""),
        },
        {
          ...axis,
          size: 48,
          space: 42,
          grid: { stroke: () => colour("grid"), width: 1 },
          ticks: { show: false },
          incrs: () => valueAxis(scene()).steps,
          values: (_, splits) => splits.map(valueAxis(scene()).label),
        },
      ],
      series: [
        {},
        ...scene().lines.flatMap(({ hue }) => {
          const look = { stroke: () => colour(hue), width: 1.8, points: { show: false } };
          return [look, { ...look, dash: [2 * devicePixelRatio, 3 * devicePixelRatio] }];
        }),
      ],
      hooks: { drawAxes: [(plot) => paint(plot, (area) => marksBehind(area, scene()))], draw: [(plot) => paint(plot, (area) => marksInFront(area, scene()))], ...listeners },
    },
    columns(scene()),
    target,
  );
}

/**
 * The indexes and then, for each line, its solid part and the dotted part that joins tentative values to it.
 *
 * @param {Scene} scene
 * @returns {uPlot.AlignedData}
 */
export function columns({ lines, unit }) {
  const parts = lines.flatMap(({ steps }) => {
    // A count that is still growing stands alone: a line down to it would look like a collapse.
    const dotted = steps.map(({ tentative, point }) => tentative && (unit === "share" || !point.provisional));
    return [
      steps.map((step) => (step.tentative ? null : step.value)),
      steps.map((step, i) => (dotted[i] || (!step.tentative && (dotted[i - 1] || dotted[i + 1])) ? step.value : null)),
    ];
  });
  return [lines[0].steps.map((_, i) => i), ...parts];
}

/**
 * Its highest value, the distances that its ticks may have, and their words.
 *
 * @type {(scene: Scene) => {top: number, steps: number[], label: (value: number) => string}}
 */
export const valueAxis = ({ lines, unit }) => ({
  top: Math.max(...lines.map((line) => ceiling(line, unit === "share"))),
  ...(unit === "share" ? { steps: SHARE_TICKS, label: percent } : { steps: COUNT_TICKS, label: compact }),
});

/** @type {(line: Line, isShare: boolean) => number} */
function ceiling({ steps }, isShare) {
  const highest = (/** @type {typeof steps} */ some) => Math.max(0, ...some.map((step) => Math.max(step.value ?? 0, step.range?.high ?? 0)));
  if (!isShare) {
    return Math.max(2, highest(steps) * 1.06);
  }
  // The first few posts of a new day can give any share at all, which must not flatten the rest of the chart.
  const firm = highest(steps.filter((step) => !step.tentative || step.alerts.length > 0));
  return Math.min(1, Math.min(highest(steps), 2 * firm || 1) * 1.06) || 0.01;
}
