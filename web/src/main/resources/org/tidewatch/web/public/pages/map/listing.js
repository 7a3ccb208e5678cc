import { linkTo } from "../../js/shell/route.js";
import { html, paragraph, small } from "../../js/ui/dom.js";
import { table } from "../../js/ui/table.js";
import { count } from "../../js/words/format.js";
import { lookOf, valueOf } from "./scale.js";
import { WORLD } from "./shapes.js";
import { absence, baseOf, countText, isSmoothed, ratioText, shareText } from "./words.js";

/** @import { Child } from "../../js/ui/dom.js" */
/** @import { Shown } from "./picture.js" */
/** @import { Figure, Place } from "./types.js" */

/** The figures of the map, highest first, with the places that have no outline. @type {(shown: Shown) => Child[]} */
export function listing({ drawing, view, frame, scale }) {
  const world = view.area.code === WORLD;
  const drawn = new Set(drawing.shapes.map(({ code }) => code));
  const rank = (/** @type {Place} */ { code }) => (frame.figures[code] ? (valueOf(frame.figures[code], scale.measure) ?? -1) : -2);
  const size = (/** @type {Place} */ { code }) => frame.figures[code]?.count ?? 0;
  const places = view.places.filter(({ code }) => !world || frame.figures[code]).sort((a, b) => rank(b) - rank(a) || size(b) - size(a) || a.name.localeCompare(b.name, "en"));

  /** @type {(title: string, cell: (figure: Figure) => Child, absent?: string) => import("../../js/ui/table.js").Column<Place>} */
  const column = (title, cell, absent = "") => ({ title, numeric: true, cell: ({ code }) => (frame.figures[code] ? cell(frame.figures[code]) : html`<span class="muted">${absent}</span>`) });
  const name = (/** @type {Place} */ { code, name: own, own: isOwn }) => [
    html`<span class="swatch ${lookOf(code, frame, scale)}"></span>`,
    world ? html`<a href=${linkTo({ area: code })}>${own}</a>` : own,
    !drawn.has(code) && small(isOwn ? "Your own region; not drawn" : "Has no outline"),
  ];
  const columns = [
    { title: world ? "Country" : "Region", cell: name },
    column("Posts", (figure) => countText(figure, view), absence(frame)),
    column("Share", (figure) => [shareText(figure.share), small(baseOf(figure, view))]),
    ...(isSmoothed(view, "share") ? [column("Share, smoothed", (figure) => shareText(figure.smoothed_share))] : []),
    column("Expected", ({ expected }) => (expected === null ? "–" : count(expected))),
    column("Against expected", (figure) => ratioText(figure.ratio)),
    column("Against expected, smoothed", (figure) => ratioText(figure.smoothed_ratio)),
  ];
  return [
    places.length > 0 && table(`The figures of each ${world ? "country" : "region"}`, columns, places, ({ code }) => code),
    world && paragraph(small(frame.coverage > 0 ? `${places.length > 0 ? "Every other" : "Every"} country is withheld.` : "Nothing was collected.")),
    !world && places.length === 0 && paragraph(`${view.area.name} has no regions. Its figures are on the map of the world.`),
  ];
}
