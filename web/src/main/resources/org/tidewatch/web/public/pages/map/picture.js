import { element, fill, html, region, small, svg } from "../../js/ui/dom.js";
import { go, linkTo } from "../../js/shell/route.js";
import { count } from "../../js/words/format.js";
import { lookOf } from "./scale.js";
import { WORLD } from "./shapes.js";
import { absence, baseOf, countText, isSmoothed, ratioText, shareText, title } from "./words.js";

/** @import { Scale } from "./scale.js" */
/** @import { Drawing, Shape } from "./shapes.js" */
/** @import { Figure, Frame, MapView, Measure } from "./types.js" */
/** @typedef {{drawing: Drawing, view: MapView, frame: Frame, scale: Scale}} Shown */

/** A smaller shape that has a figure gets a dot, in square units of the drawing. */
const SMALLEST_SEEN = 30;

/** The room that a name needs, for each square of its length. */
const ROOM_FOR_NAME = 55;
const MOST_NAMED = 30;

const PATTERNS = svg`<defs>
  <pattern id="map-withheld" width="6" height="6" patternUnits="userSpaceOnUse"><rect width="6" height="6"/><circle cx="3" cy="3" r="0.8"/></pattern>
  <pattern id="map-missing" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect width="6" height="6"/><line x1="3" x2="3" y2="6"/></pattern>
</defs>`;

/** The coloured map. It is a picture: the table has the same figures and links for a keyboard or a screen reader. */
export function picture() {
  const canvas = region("canvas");
  const tooltip = element("div", { className: "tooltip", hidden: true });
  const whole = region("picture", canvas, tooltip);
  /** @type {Shown} */
  let shown;
  /** @type {string | undefined} */
  let pointed;

  const codeUnder = (/** @type {Event} */ { target }) => (target instanceof SVGElement ? target.dataset.code : undefined);

  /** @param {PointerEvent} event */
  function point(event) {
    if (codeUnder(event) !== pointed) {
      pointed = codeUnder(event);
      draw();
    }
    const { left, top, width } = whole.getBoundingClientRect();
    tooltip.style.left = `${Math.max(0, Math.min(event.clientX - left + 14, width - tooltip.offsetWidth))}px`;
    tooltip.style.top = `${event.clientY - top + 18}px`;
  }

  canvas.onpointermove = canvas.onpointerdown = point;
  canvas.onpointerleave = ({ pointerType }) => {
    pointed = pointerType === "touch" ? pointed : undefined;
    draw();
  };
  canvas.onclick = (event) => {
    const code = codeUnder(event);
    if (code && shown.view.area.code === WORLD) {
      pointed = undefined;
      go(linkTo({ area: code }));
    }
  };

  function draw() {
    const { drawing, view, frame, scale } = shown;
    const names = new Map(view.places.map(({ code, name }) => [code, name]));
    // Land in no known region is part of the country, and has no figure of its own.
    const look = (/** @type {Shape} */ { code }) => (names.has(code) ? lookOf(code, frame, scale) : "other");
    const tiny = drawing.shapes.filter(({ code, size }) => size < SMALLEST_SEEN && frame.figures[code]);
    const named = drawing.shapes.filter(({ code, size }) => drawing.shapes.length <= MOST_NAMED && size > ROOM_FOR_NAME * (names.get(code)?.length ?? Infinity) ** 2);
    const outlined = drawing.shapes.find(({ code }) => code === pointed);
    fill(
      canvas,
      html`<svg viewBox="0 0 ${drawing.width} ${drawing.height}" class=${view.area.code === WORLD ? "world" : ""} role="img" aria-label="${title(view)}. The table below has the same figures.">
        ${PATTERNS}
        ${drawing.shapes.map((shape) => svg`<path class=${look(shape)} data-code=${shape.code} d=${shape.path}/>`)}
        ${tiny.map((shape) => svg`<circle class="dot ${look(shape)}" data-code=${shape.code} cx=${shape.centre[0]} cy=${shape.centre[1]} r="4"/>`)}
        ${outlined && svg`<path class="pointed" d=${outlined.path}/>`}
        ${named.map(({ code, centre }) => svg`<text x=${centre[0]} y=${centre[1]}>${names.get(code)}</text>`)}
      </svg>`,
    );
    const name = pointed && names.get(pointed);
    const figure = frame.figures[pointed ?? ""];
    tooltip.hidden = !name;
    fill(tooltip, html`<b>${name}</b>`, ...(figure ? reading(figure, view, scale.measure) : [small(absence(frame))]));
  }

  return {
    element: whole,
    /** @param {Shown} next */
    show(next) {
      shown = next;
      draw();
    },
  };
}

/** @type {(figure: Figure, view: MapView, measure: Measure) => import("../../js/ui/dom.js").Child[]} */
function reading(figure, view, measure) {
  const line = (/** @type {string} */ name, /** @type {string} */ value) => html`<div class="reading">${name}<strong>${value}</strong></div>`;
  const smoothed = isSmoothed(view, measure) && line("Smoothed", measure === "ratio" ? ratioText(figure.smoothed_ratio) : shareText(figure.smoothed_share));
  if (measure === "ratio") {
    return [line("Against expected", ratioText(figure.ratio)), smoothed, small(figure.expected === null ? "No forecast" : `${countText(figure, view)} against ${count(figure.expected)} expected`)];
  }
  return [measure === "share" ? line("Share", shareText(figure.share)) : line("Posts", countText(figure, view)), smoothed, small(baseOf(figure, view))];
}
