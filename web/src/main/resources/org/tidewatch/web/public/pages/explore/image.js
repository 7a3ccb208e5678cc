// The chart as a picture that can stand alone: with its title, key, notes and caveats.

import { marksIn } from "../../js/charts/key.js";
import { colour, dots, font, hatch, tag } from "../../js/charts/pen.js";
import { createPlot } from "../../js/charts/plot.js";
import { region } from "../../js/ui/dom.js";
import { fullDate } from "../../js/words/format.js";
import { standingOf } from "./figure.js";

/** @import { DataSet } from "../../js/api/types.js" */
/** @import { Line, Scene } from "../../js/charts/scene.js" */
/** @import { Figure } from "./figure.js" */

/** One strip of the picture, drawn with its top left corner at the origin. @typedef {{height: number, draw: (pen: CanvasRenderingContext2D) => void}} Strip */

const WIDTH = 1200;
const MARGIN = 32;
const LONGEST_NOTE = 150;

/** @type {(figure: Figure, dataSet: DataSet) => Promise<Blob>} */
export async function imageOf({ title, subtitle, bases, whole, panels }, dataSet) {
  const several = whole.lines.length > 1;
  const standing = several ? "" : standingOf(whole.lines[0]);
  const plots = await Promise.all(panels.map((panel) => plotStrip(panel, panels.length > 1 ? 260 : 460)));
  const strips = [
    text(`${dataSet.synthetic ? "Synthetic data: " : ""}${title}${standing && ` (${standing})`}`, 24, "ink", 600),
    ...[subtitle, ...bases].map((line) => text(line, 14, "muted")),
    ...panels.flatMap((panel, i) => [...(several ? panel.lines.map(lineStrip) : []), plots[i]]),
    keyStrip(panels),
    ...whole.notes.map(({ number, date, text: note }) =>
      tagged(String(number), "ink", false, `${fullDate(date)}: ${note.length > LONGEST_NOTE ? `${note.slice(0, LONGEST_NOTE)}…` : note}`),
    ),
    text(`Source: Tidewatch, ${dataSet.name}. It measures what is posted, not anyone’s health; people who post are not a sample of the public.`, 12, "muted"),
  ];

  const height = strips.reduce((sum, strip) => sum + strip.height, 2 * MARGIN);
  const canvas = new OffscreenCanvas((WIDTH + 2 * MARGIN) * devicePixelRatio, height * devicePixelRatio);
  const pen = /** @type {CanvasRenderingContext2D} */ (/** @type {unknown} */ (canvas.getContext("2d")));
  pen.fillStyle = colour("card");
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate(MARGIN, MARGIN);
  for (const strip of strips) {
    strip.draw(pen);
    pen.translate(0, strip.height);
  }
  return canvas.convertToBlob();
}

/** @type {(pen: CanvasRenderingContext2D, words: string, left: number, size: number, hue: string, weight?: number) => number} */
function write(pen, words, left, size, hue, weight) {
  Object.assign(pen, { font: font(size, weight), fillStyle: colour(hue), textAlign: "left", textBaseline: "middle" });
  pen.fillText(words, left, size, WIDTH - left);
  return pen.measureText(words).width;
}

/** @type {(words: string, size: number, hue: string, weight?: number) => Strip} */
const text = (words, size, hue, weight) => ({ height: 1.8 * size, draw: (pen) => write(pen, words, 0, size, hue, weight) });

/** @type {(label: string, hue: string, round: boolean, words: string) => Strip} */
const tagged = (label, hue, round, words) => ({
  height: 24,
  draw(pen) {
    tag(pen, label, 8, 12, hue, round);
    write(pen, words, 24, 13, "ink");
  },
});

/** @param {Line} line */
const lineStrip = (line) => tagged(line.letter, line.hue, true, standingOf(line) ? `${line.name} (${standingOf(line)})` : line.name);

/** @type {(scene: Scene, height: number) => Promise<Strip>} */
async function plotStrip(scene, height) {
  // A plot measures itself, so it must be on the page until it is drawn.
  const stage = document.body.appendChild(region("unseen"));
  /** @type {import("/uplot/dist/uPlot.esm.js")} */
  const plot = await new Promise((drawn) => createPlot(stage, { width: WIDTH, height }, () => scene, { ready: [drawn] }));
  const picture = await createImageBitmap(plot.ctx.canvas);
  plot.destroy();
  stage.remove();
  return { height, draw: (pen) => pen.drawImage(picture, 0, 0, WIDTH, height) };
}

/** @type {(panels: Scene[]) => Strip} */
const keyStrip = (panels) => ({
  height: 34,
  draw(pen) {
    let left = 0;
    for (const { kind, text: words } of marksIn(panels)) {
      pen.save();
      pen.translate(left, 6);
      swatch(pen, kind, panels[0].lines[0].hue);
      pen.restore();
      left += write(pen, words, left + 22, 12, "muted") + 44;
    }
  },
});

/** @type {(pen: CanvasRenderingContext2D, kind: string, hue: string) => void} */
function swatch(pen, kind, hue) {
  pen.fillStyle = pen.strokeStyle = colour({ expected: hue, interval: hue, alert: "alert", partial: "rule", version: "ink" }[kind] ?? "muted");
  if (kind === "gap") {
    hatch(pen, 0, 0, 16, 12);
  } else if (kind === "alert") {
    pen.fill(new Path2D("M8 11l-5.5 -9h11z"));
  } else if (kind === "provisional") {
    pen.stroke(new Path2D("M4 6a4 4 0 1 0 8 0a4 4 0 1 0 -8 0"));
  } else if (kind === "version") {
    pen.stroke(new Path2D("M8 0v5m0 3v5"));
  } else if (kind === "few") {
    pen.fillStyle = dots(pen);
    pen.fillRect(0, 0, 16, 12);
  } else if (kind === "partial") {
    pen.fillRect(5, -1, 7, 14);
  } else {
    pen.globalAlpha = 0.22;
    pen.fillRect(0, 2, 16, 8);
  }
}
