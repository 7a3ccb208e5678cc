import { box, html, small, svg } from "../ui/dom.js";
import { table } from "../ui/table.js";
import { bucketName, clockOf, count, counted, dayAndMonth } from "../words/format.js";

/** @import { Point } from "../api/themes.js" */
/** @import { Html } from "../ui/dom.js" */

const HEIGHT = 100;
const STEP_MILLIS = { day: 86_400_000, hour: 3_600_000 };
/** With fewer places, one bar would fill the picture. */
const LEAST_PLACES = 14;

/**
 * A theme's authors as bars. Where it was no theme there is a dot, since that is not the same as none.
 *
 * @type {(points: Point[], grain: "day" | "hour", chosen: string) => Html}
 */
export function course(points, grain, chosen) {
  const placeOf = (/** @type {Point} */ { start }) => Math.round((Date.parse(start) - Date.parse(points[0].start)) / STEP_MILLIS[grain]);
  const last = points[points.length - 1];
  const places = Math.max(LEAST_PLACES, placeOf(last) + 1);
  const highest = Math.max(1, ...points.map(({ authors, expected_authors }) => Math.max(authors ?? 0, expected_authors ?? 0)));
  const y = (/** @type {number} */ value) => HEIGHT * (1 - value / highest);
  const marks = points.map((point) => {
    const { start, authors, expected_authors, emerging } = point;
    const x = placeOf(point);
    if (authors === null) {
      return svg`<path class="absent" d="M${x + 0.5} ${HEIGHT}h0" />`;
    }
    const kind = `authors${emerging ? " emerging" : ""}${start === chosen ? " chosen" : ""}`;
    return svg`<rect class=${kind} x=${x + 0.12} width="0.76" y=${y(authors)} height=${HEIGHT - y(authors)}><title>${bucketName(start, grain)}: ${counted(authors, "authors")}</title></rect>
      ${expected_authors !== null && svg`<path class="expected" d="M${x} ${y(expected_authors)}h1" />`}`;
  });
  const label = grain === "day" ? dayAndMonth : clockOf;
  const name = `Authors by ${grain}`;
  return html`<figure class="course">
    <figcaption><h4>${name}</h4>${small(`Top of the scale: ${count(highest)}`)}</figcaption>
    <svg viewBox="0 0 ${places} ${HEIGHT}" preserveAspectRatio="none" role="img" aria-label="${name}; the table below has the figures">${marks}</svg>
    <div class="ends" .style=${`width: ${(100 * (placeOf(last) + 1)) / places}%`}>${small(label(points[0].start))}${points.length > 1 && small(label(last.start))}</div>
    <details><summary>Figures by ${grain}</summary>${figures(points, grain)}</details>
  </figure>`;
}

export const courseKey = () =>
  box(
    "row course-key",
    html`<small><i class="authors"></i>Authors</small>`,
    html`<small><i class="emerging"></i>Emerging</small>`,
    html`<small><i class="expected"></i>Expected</small>`,
    html`<small><i class="absent"></i>Too few for a theme</small>`,
  );

/** @type {(points: Point[], grain: "day" | "hour") => Html} */
const figures = (points, grain) =>
  table(
    `Authors by ${grain}`,
    [
      { title: "When", cell: ({ start, emerging }) => [bucketName(start, grain), emerging && small("Emerging")] },
      { title: "Authors", cell: ({ authors }) => count(authors ?? 0), numeric: true },
      { title: "Expected", cell: ({ expected_authors }) => (expected_authors === null ? "–" : count(expected_authors)), numeric: true },
      { title: "Posts", cell: ({ posts, total }) => `${count(posts ?? 0)} of ${count(total)}`, numeric: true },
    ],
    points.filter(({ authors }) => authors !== null),
  );
