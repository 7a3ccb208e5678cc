// Which colour or pattern a place gets. One scale holds for every day of the slider, so that days can be compared.

import { html } from "../../js/ui/dom.js";
import { compact, roughPercent } from "../../js/words/format.js";

/** @import { Figure, Frame, MapView, Measure } from "./types.js" */
/** @typedef {{measure: Measure, breaks: number[]}} Scale each break starts the next colour */

const BREAKS = [1, 2, 3, 4, 5];
const RATIO_BREAKS = [0.5, 0.8, 1.25, 1.75, 2.5];
const ROUND_NUMBERS = [1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10];

/** The value that decides the colour. @type {(figure: Figure, measure: Measure) => ?number} */
export const valueOf = (figure, measure) => ({ share: figure.smoothed_share, count: figure.count, ratio: figure.smoothed_ratio })[measure];

/** @type {(view: MapView, measure: Measure) => Scale} */
export function scaleOf({ frames, places, share_of }, measure) {
  const drawn = places.filter(({ own }) => !own);
  const values = frames
    .flatMap(({ figures }) => drawn.flatMap(({ code }) => (figures[code] && valueOf(figures[code], measure)) || []))
    .sort((a, b) => a - b);
  if (measure === "ratio" || values.length === 0) {
    return { measure, breaks: measure === "ratio" ? RATIO_BREAKS : [] };
  }
  const quantile = (/** @type {number} */ part) => values[Math.floor(part * (values.length - 1))];
  // The strongest colour takes at least twice the usual value, so places that hardly differ look alike.
  const top = Math.max(quantile(0.95), 2 * quantile(0.5));
  // Volumes follow the sizes of places, which differ by multiples.
  const volumes = measure === "count" || share_of === "topic";
  const breaks = BREAKS.map((step) => (volumes ? roundUp(values[0] * (top / values[0]) ** (step / BREAKS.length)) : step * roundUp(Math.min(top, 0.75) / BREAKS.length)));
  return { measure, breaks: [...new Set(measure === "count" ? breaks.map(Math.ceil) : breaks.filter((share) => share < 1))] };
}

/** @param {number} value */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * (ROUND_NUMBERS.find((round) => round * power >= value * 0.999) ?? 10);
}

/** The class that styles a place. @type {(code: string, frame: Frame, scale: Scale) => string} */
export function lookOf(code, { coverage, figures }, { measure, breaks }) {
  const figure = figures[code];
  if (!figure) {
    return coverage > 0 ? "withheld" : "missing";
  }
  const value = valueOf(figure, measure);
  if (value === null || (figure.total === 0 && (figure.unscored > 0 || figure.sample) && figure.count === 0)) {
    return "missing";
  }
  return figure.count === 0 && measure !== "ratio" ? "zero" : `${measure === "ratio" ? "ratio" : "level"}-${breaks.filter((start) => value >= start).length}`;
}

/** @type {(scale: Scale, least: number) => import("../../js/ui/dom.js").Html} */
export function legend({ measure, breaks }, least) {
  const label = { share: roughPercent, count: compact, ratio: (/** @type {number} */ ratio) => `${ratio}×` }[measure];
  const step = (/** @type {number} */ i) => html`<li><span class="${measure === "ratio" ? "ratio" : "level"}-${i}"></span>${i > 0 && html`<small>${label(breaks[i - 1])}</small>`}</li>`;
  const missing = { share: "Not collected, or too few scored", count: "Not collected or not scored", ratio: "No forecast" }[measure];
  return html`<div class="row apart legend">
    <ol class="ramp plain" aria-hidden="true">${breaks.length > 0 && [0, ...breaks].map((_, i) => step(i))}</ol>
    <ul class="key plain" aria-label="Key">
      ${measure !== "ratio" && html`<li><span class="zero"></span>Zero</li>`}
      <li><span class="key-few"></span>Withheld: under ${least} authors</li>
      <li><span class="key-gap"></span>${missing}</li>
    </ul>
  </div>`;
}
