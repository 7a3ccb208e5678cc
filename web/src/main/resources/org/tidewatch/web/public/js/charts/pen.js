// Drawing on a plot's canvas, in CSS pixels and in the style sheet's colours.

/** @import uPlot from "/uplot/dist/uPlot.esm.js" */

/** @type {Map<string, string>} */
const resolved = new Map();
addEventListener("themechange", () => resolved.clear());

/**
 * A canvas understands neither variables nor light-dark(), so an element resolves them.
 *
 * @param {string} name of a colour in tokens.css
 */
export function colour(name) {
  if (!resolved.has(name)) {
    const probe = document.body.appendChild(document.createElement("span"));
    probe.style.color = `var(--${name})`;
    resolved.set(name, getComputedStyle(probe).color);
    probe.remove();
  }
  return resolved.get(name) ?? "";
}

/** @type {(size: number, weight?: number) => string} */
export const font = (size, weight = 400) => `${weight} ${size}px Inter, system-ui, sans-serif`;

/**
 * @typedef {object} Area
 * @property {number} top
 * @property {number} height
 * @property {(index: number) => number} x
 * @property {(value: number) => number} y
 */

/** @type {(plot: uPlot, draw: (pen: CanvasRenderingContext2D, area: Area) => void) => void} */
export function paint(plot, draw) {
  const { ctx, bbox } = plot;
  const [left, top] = [bbox.left / devicePixelRatio, bbox.top / devicePixelRatio];
  ctx.save();
  ctx.scale(devicePixelRatio, devicePixelRatio);
  ctx.lineWidth = 1;
  ctx.setLineDash([]);
  draw(ctx, {
    top,
    height: bbox.height / devicePixelRatio,
    x: (index) => left + plot.valToPos(index, "x"),
    y: (value) => top + Math.max(0, plot.valToPos(value, "y")),
  });
  ctx.restore();
}

/** @type {(pen: CanvasRenderingContext2D, left: number, top: number, width: number, height: number) => void} */
export function hatch(pen, left, top, width, height) {
  pen.save();
  pen.beginPath();
  pen.rect(left, top, width, height);
  pen.clip();
  pen.beginPath();
  for (let y = 0; y < height + width; y += 6) {
    pen.moveTo(left, top + y);
    pen.lineTo(left + width, top + y - width);
  }
  pen.strokeStyle = colour("hatch");
  pen.stroke();
  pen.restore();
}

/**
 * A line's letter in a disc, or a note's number in a square.
 *
 * @type {(pen: CanvasRenderingContext2D, text: string, x: number, y: number, hue: string, round: boolean) => void}
 */
export function tag(pen, text, x, y, hue, round) {
  pen.beginPath();
  pen.roundRect(x - 8, y - 8, 16, 16, round ? 8 : 3);
  pen.fillStyle = colour(hue);
  pen.fill();
  pen.fillStyle = colour("card");
  pen.font = font(10.5, 600);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillText(text, x, y + 0.5);
}

/** A fill of dots. @param {CanvasRenderingContext2D} pen */
export function dots(pen) {
  const tile = new OffscreenCanvas(5, 5);
  const brush = /** @type {OffscreenCanvasRenderingContext2D} */ (tile.getContext("2d"));
  brush.fillStyle = colour("edge");
  brush.fillRect(1, 1, 1, 1);
  return /** @type {CanvasPattern} */ (pen.createPattern(tile, "repeat"));
}
