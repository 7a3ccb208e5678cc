import { html, svg } from "../../js/ui/dom.js";
import { compact, dayAndMonth, percent } from "../../js/words/format.js";

/** @import { Week } from "./types.js" */

const [LEFT, TOP, RIGHT, BOTTOM] = [40, 10, 10, 20];

/**
 * Weekly values as bars, which print well and leave room to mark what is withheld or missing.
 *
 * @param {Week[]} weeks
 * @param {string} signal
 * @param {{width: number, height: number, axes: boolean, name: string}} look
 */
export function trend(weeks, signal, { width, height, axes, name }) {
  const corrected = Boolean(weeks.at(-1)?.signals[signal]?.rate?.corrected);
  const values = weeks.map(({ signals }) => {
    const rate = signals[signal]?.rate;
    return corrected ? rate?.corrected : rate && { rate: rate.value, low: undefined, high: undefined };
  });
  const [left, top, floor] = axes ? [LEFT, TOP, height - BOTTOM] : [0, 1, height - 1];
  const highest = Math.max(0, ...values.map((value) => (axes && value?.high) || value?.rate || 0)) || 0.01;
  const tick = [1, 2, 5, 10].map((digit) => digit * 10 ** Math.floor(Math.log10(highest / 4))).find((size) => highest / size <= 4) ?? highest;
  const ticks = axes ? Array.from({ length: Math.ceil(highest / tick) + 1 }, (_, i) => i * tick) : [];
  const step = (width - left - (axes ? RIGHT : 0)) / weeks.length;
  const x = (/** @type {number} */ i) => left + (i + 0.5) * step;
  const y = (/** @type {number} */ value) => floor - (value / (ticks.at(-1) ?? highest)) * (floor - top);

  const grid = ticks.flatMap((value) => [
    svg`<path class="grid" d="M${left} ${y(value)}H${width}" />`,
    svg`<text x=${left - 6} y=${y(value) + 4} text-anchor="end">${(signal === "posts" ? compact : percent)(value)}</text>`,
  ]);
  const bars = weeks.flatMap((week, i) => {
    const value = values[i];
    if (!value) {
      const withheld = week.signals[signal]?.count === null;
      return withheld ? [svg`<circle class="withheld" cx=${x(i)} cy=${floor - (axes ? 6 : 2)} r=${axes ? 2.5 : 1.2} />`] : [];
    }
    const kind = `bar${i === weeks.length - 1 ? " own" : ""}${week.coverage < 1 ? " partial" : ""}`;
    return [
      svg`<rect class=${kind} x=${x(i) - 0.35 * step} width=${0.7 * step} y=${y(value.rate)} height=${floor - y(value.rate)} />`,
      ...(axes && value.high ? [svg`<path class="interval" d="M${x(i)} ${y(value.high)}V${y(value.low ?? 0)}" />`] : []),
    ];
  });
  const changes = weeks.flatMap((week, i) => (week.new_version ? [svg`<path class="version" d="M${x(i - 0.5)} ${top}V${floor}" />`] : []));
  const every = Math.ceil(52 / step);
  const dates = weeks.flatMap(({ start }, i) =>
    axes && (weeks.length - 1 - i) % every === 0 ? [svg`<text x=${x(i)} y=${height - 4} text-anchor="middle">${dayAndMonth(start)}</text>`] : [],
  );
  return html`<svg class=${axes ? "trend" : "trend small"} viewBox="0 0 ${width} ${height}" data-signal=${signal} role="img" aria-label="${name}, by week for ${weeks.length} weeks">
    ${grid}${bars}${changes}${dates}
  </svg>`;
}
