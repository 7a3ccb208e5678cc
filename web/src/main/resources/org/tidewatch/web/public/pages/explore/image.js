// The chart as a picture that can stand alone: with its title, key, notes and caveats.

import { plotStrip, svgOf } from "../../js/charts/export.js";
import { marksIn } from "../../js/charts/key.js";
import { STRIPES, alertSign, circle, rectangle, tag } from "../../js/charts/marks.js";
import { DASH } from "../../js/charts/outcome.js";
import { font } from "../../js/charts/pen.js";
import { fullDate } from "../../js/words/format.js";
import { standingOf } from "./figure.js";

/** @import { DataSet } from "../../js/api/types.js" */
/** @import { Strip } from "../../js/charts/export.js" */
/** @import { Shape } from "../../js/charts/marks.js" */
/** @import { Line } from "../../js/charts/scene.js" */
/** @import { Figure } from "./figure.js" */

const WIDTH = 1200;
const WORDS = new Intl.Segmenter("en", { granularity: "word" });
const RULER = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));

/** In SVG. @type {(figure: Figure, dataSet: DataSet) => Blob} */
export function imageOf({ title, subtitle, bases, whole, panels }, dataSet) {
  const several = whole.lines.length > 1;
  const standing = several ? "" : standingOf(whole.lines[0]);
  const heading = `${dataSet.synthetic ? "Synthetic data: " : ""}${title}${standing && ` (${standing})`}`;
  const strips = [
    text(heading, 24, "ink", 600),
    ...[subtitle, ...bases].map((line) => text(line, 14, "muted")),
    ...panels.flatMap((panel) => [...(several ? panel.lines.map(lineStrip) : []), plotStrip(panel, WIDTH, panels.length > 1 ? 260 : 460)]),
    // An outcome's name may need a row of its own.
    ...[true, false].map((own) => keyStrip(marksIn(panels).filter(({ kind }) => (kind === "outcome") === own), whole.lines[0].hue)),
    ...whole.notes.map(({ number, date, text: note }) => tagged(String(number), "ink", false, `${fullDate(date)}: ${note}`)),
    text(`Source: Tidewatch, ${dataSet.name}. It measures what is posted, not anyone’s health; people who post are not a sample of the public.`, 12, "muted"),
  ];
  return svgOf(heading, strips, WIDTH);
}

/** @type {(words: string, size: number, weight?: number) => number} */
const widthOf = (words, size, weight) => Object.assign(RULER, { font: font(size, weight) }).measureText(words).width;

/** In as many lines as it needs. @type {(words: string, size: number, fill: string, weight?: number, left?: number) => Strip} */
function text(words, size, fill, weight = 400, left = 0) {
  const lines = [""];
  for (const { segment } of WORDS.segment(words)) {
    if (widthOf(lines.at(-1) + segment, size, weight) > WIDTH - left) {
      lines.push("");
    }
    lines[lines.length - 1] += segment;
  }
  return { height: (0.4 + 1.4 * lines.length) * size, shapes: lines.map((line, i) => ({ text: line, x: left, y: (0.9 + 1.4 * i) * size, fill, size, weight })) };
}

/** @type {(label: string, hue: string, round: boolean, words: string) => Strip} */
function tagged(label, hue, round, words) {
  const { height, shapes } = text(words, 13, "ink", 400, 24);
  return { height, shapes: [...tag(label, 8, 12, hue, round), ...shapes] };
}

/** @param {Line} line */
const lineStrip = (line) => tagged(line.letter, line.hue, true, standingOf(line) ? `${line.name} (${standingOf(line)})` : line.name);

/** @type {(marks: {kind: string, text: string}[], hue: string) => Strip} */
function keyStrip(marks, hue) {
  let next = 0;
  const shapes = marks.flatMap(({ kind, text: words }) => {
    const left = next;
    next += widthOf(words, 12) + 44;
    return [...swatch(kind, left, hue), { text: words, x: left + 22, y: 12, fill: "muted", size: 12 }];
  });
  return { height: marks.length > 0 ? 28 : 0, shapes };
}

/** @type {(kind: string, left: number, hue: string) => Shape[]} */
function swatch(kind, left, hue) {
  /** @type {Partial<Record<string, Shape>>} */
  const signs = {
    alert: alertSign(left + 8, 17),
    provisional: { d: circle(left + 8, 12, 4), stroke: "muted" },
    outcome: { d: `M${left} 12h16`, stroke: "outcome", width: 1.6, dash: DASH },
    version: { d: `M${left + 8} 6v13`, stroke: "ink", dash: [5, 3] },
  };
  return kind in STRIPES ? STRIPES[kind](left, 6, 16, 12) : [signs[kind] ?? { d: rectangle(left, 8, 16, 8), fill: hue, opacity: 0.22 }];
}
