// The chart's alerts and values as text.

import { overlayReading } from "../../js/charts/outcome.js";
import { amount, basis, caveats, comparison, interval } from "../../js/charts/reading.js";
import { linkToPage } from "../../js/shell/route.js";
import { box, html, small } from "../../js/ui/dom.js";
import { table } from "../../js/ui/table.js";
import { bucketName } from "../../js/words/format.js";

/** @import { Alert } from "../../js/api/types.js" */
/** @import { Line, Scene } from "../../js/charts/scene.js" */

const MOST_ROWS = 500;

/**
 * Each episode of each line once, at its greatest excess.
 *
 * @param {Scene} scene
 */
export function alertList({ lines }) {
  const excess = (/** @type {Alert} */ alert) => alert.observed - alert.expected;
  const peaks = lines.flatMap((line) => {
    const ascending = line.steps.flatMap((step) => step.alerts).sort((a, b) => excess(a) - excess(b));
    return [...new Map(ascending.map((alert) => [alert.episode, alert])).values()].map((alert) => ({ line, alert }));
  });
  const items = peaks
    .sort((a, b) => b.alert.start.localeCompare(a.alert.start))
    .map(({ line, alert }) =>
      html`<li>
        <a href=${linkToPage("alerts", { episode: alert.episode })}>${bucketName(alert.start, alert.grain)}</a>
        ${small(`${comparison(alert)}${lines.length > 1 ? ` · ${line.name}` : ""}`)}
      </li>`,
    );
  return items.length > 0 ? html`<ul class="raised plain">${items}</ul>` : html`<p class="muted">None on this chart.</p>`;
}

/** @param {Scene} scene */
export function valueTable({ lines, unit, grain, overlay }) {
  const cellOf = (/** @type {Line} */ line) => (/** @type {number} */ i) => {
    const step = line.steps[i];
    const range = step.range ? [`${line.corrected ? "95% interval" : "Expected"}: ${interval(step.range, unit)}`] : [];
    const remarks = [...basis(line, step, unit), ...range, ...caveats(line, step, grain), ...(step.alerts.length > 0 ? ["Alert"] : [])];
    return [amount(step.value, unit), ...remarks.map((remark) => small(remark))];
  };
  const latestFirst = [...lines[0].steps.keys()].reverse();
  const shown = table(
    "The chart’s values",
    [
      { title: "When", cell: (i) => bucketName(lines[0].steps[i].point.start, grain) },
      ...lines.map((line) => ({ title: line.name, cell: cellOf(line), numeric: true })),
      ...(overlay ? [{ title: `${overlay.name}, ${overlay.measure}`, cell: (/** @type {number} */ i) => overlayReading(overlay, i).map((text, at) => (at === 0 ? text : small(text))), numeric: true }] : []),
    ],
    latestFirst.slice(0, MOST_ROWS),
  );
  return box("", shown, latestFirst.length > MOST_ROWS && small(`These are the latest ${MOST_ROWS} rows. The CSV has them all.`));
}
