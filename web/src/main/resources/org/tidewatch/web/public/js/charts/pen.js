// Drawing on a plot's canvas, in CSS pixels and in the style sheet's colours.

/** @import uPlot from "/uplot/dist/uPlot.esm.js" */
/** @import { Area, Shape } from "./marks.js" */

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

/** @type {(plot: uPlot, shapesIn: (area: Area) => Shape[]) => void} */
export function paint(plot, shapesIn) {
  const { ctx, bbox } = plot;
  const [left, top] = [bbox.left / devicePixelRatio, bbox.top / devicePixelRatio];
  ctx.save();
  ctx.scale(devicePixelRatio, devicePixelRatio);
  shapesIn({
    top,
    height: bbox.height / devicePixelRatio,
    x: (index) => left + plot.valToPos(index, "x"),
    y: (value) => top + Math.max(0, plot.valToPos(value, "y")),
  }).forEach((shape) => draw(ctx, shape));
  ctx.restore();
}

/** @type {(pen: CanvasRenderingContext2D, shape: Shape) => void} */
function draw(pen, shape) {
  if ("text" in shape) {
    const { text, x, y, fill, size, weight, anchor = "start" } = shape;
    Object.assign(pen, { globalAlpha: 1, fillStyle: colour(fill), font: font(size, weight), textAlign: anchor === "middle" ? "center" : anchor, textBaseline: "middle" });
    pen.fillText(text, x, y + 0.5);
    return;
  }
  const path = new Path2D(shape.d);
  pen.globalAlpha = shape.opacity ?? 1;
  if (shape.fill) {
    pen.fillStyle = colour(shape.fill);
    pen.fill(path);
  }
  if (shape.stroke) {
    Object.assign(pen, { strokeStyle: colour(shape.stroke), lineWidth: shape.width ?? 1, lineCap: "butt" });
    pen.setLineDash(shape.dash ?? []);
    pen.stroke(path);
  }
}
