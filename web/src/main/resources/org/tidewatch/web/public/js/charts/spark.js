import { html, svg } from "../ui/dom.js";
import { runs } from "./runs.js";

/** @import { Step } from "./scene.js" */

const HEIGHT = 100;

/**
 * A line with no axes, from zero up. Tentative values are left out, as there is no room to mark them.
 *
 * @param {Step[]} steps
 */
export function spark(steps) {
  const firm = (/** @type {Step} */ step) => step.value !== null && !step.tentative;
  const highest = Math.max(...steps.filter(firm).map((step) => step.value ?? 0), Number.MIN_VALUE);
  const stripes = (/** @type {string} */ kind, /** @type {(step: Step) => boolean} */ matches) =>
    runs(steps, matches).map(([first, last]) => svg`<rect class=${kind} x=${first - 0.5} width=${last - first + 1} y="0" height=${HEIGHT} />`);
  const lines = runs(steps, firm, (step) => step.point.new_version).flatMap(([first, last]) => {
    const points = steps.slice(first, last + 1).map(({ value }, i) => `${first + i} ${(HEIGHT - 2 - ((value ?? 0) / highest) * (HEIGHT - 8)).toFixed(1)}`);
    return [
      svg`<path class="under" d="M${first} ${HEIGHT}L${points.join("L")}V${HEIGHT}z" />`,
      svg`<path class="line" d="M${points.join("L")}h0" />`,
    ];
  });
  return html`<svg class="spark" viewBox="-0.5 0 ${Math.max(steps.length, 1)} ${HEIGHT}" preserveAspectRatio="none" aria-hidden="true">
    ${stripes("alerted", (step) => step.alerts.length > 0)}
    ${lines}
  </svg>`;
}
