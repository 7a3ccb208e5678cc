// What an alert's page shows of themes.

import { getTheme, getThemes, themeIn } from "../../js/api/themes.js";
import { course, courseKey } from "../../js/charts/course.js";
import { linkToPage } from "../../js/shell/route.js";
import { box, html, paragraph, small } from "../../js/ui/dom.js";
import { withBar } from "../../js/ui/share-bar.js";
import { table } from "../../js/ui/table.js";
import { hueOf } from "../../js/words/catalog.js";
import { count, counted, dateOf, roughPercent } from "../../js/words/format.js";
import { ANY } from "../../js/words/slices.js";
import { themeLink } from "../../js/words/themes.js";

/** @import { Period, Theme } from "../../js/api/themes.js" */
/** @import { Peak } from "../../js/api/types.js" */
/** @import { Child } from "../../js/ui/dom.js" */
/** @import { Explanation } from "./types.js" */
/** @typedef {{theme: Theme, posts: number, above: number}} Part `above` estimates how many of its `posts` are more than usual */

const SHOWN = 5;
const MOST_OF_THE_RISE = 0.5;

/**
 * A theme has no series, so its alert shows this in place of the chart.
 *
 * @type {(dataset: string, topic: string, id: string, peak: Peak) => Promise<Child>}
 */
export async function courseOfTheme(dataset, topic, id, { from }) {
  const scope = { dataset, topic, date: dateOf(from) };
  if (!(await getThemes(scope)).themes.some((theme) => theme.id === id)) {
    return small("The theme is no longer among that day’s, since its posts have changed.");
  }
  const { theme, period, days } = await getTheme(id, scope);
  return box("stack tight", paragraph("The theme: ", themeLink(theme, 8)), course(days, "day", period.start), courseKey());
}

/**
 * Null where the data set has no themes for the peak, and for a theme's own alert.
 *
 * @type {(dataset: string, topic: string, explanation: Explanation) => Promise<Child>}
 */
export async function themesOfRise(dataset, topic, { peak, evidence }) {
  const when = peak.grain === "hour" ? { hour: peak.from } : { date: dateOf(peak.from) };
  const { period, themes } = await getThemes({ dataset, topic, ...when });
  if (!period || peak.grain === "week" || themeIn(peak.signal)) {
    return null;
  }
  const all = html`<a href=${linkToPage("themes", { topic, ...when })}>All themes of this ${peak.grain}</a>`;
  const postsIn = counterFor(peak, period);
  if (!postsIn || evidence.posts === 0) {
    return paragraph("Themes are not counted for just these posts. ", all);
  }
  const parts = themes
    .map((theme) => partOf(theme, Math.min(evidence.posts, postsIn(theme))))
    .filter(({ posts }) => posts > 0)
    .sort((a, b) => b.above - a.above || b.posts - a.posts);
  const rise = evidence.posts * (1 - peak.expected / peak.observed);
  const verdict = period.judged && rise > 0 ? verdictOn(parts, rise) : "There is too little past to say which themes rose.";
  return box("stack tight", paragraph(verdict), parts.length > 0 && partTable(parts.slice(0, SHOWN), evidence.posts, period.read < period.posts), paragraph(all));
}

/**
 * How many of a theme's posts the peak counted. A theme knows its signals, languages and
 * places one at a time, so there is no answer for a combination.
 *
 * @type {(peak: Peak, period: Period) => ((theme: Theme) => number) | null}
 */
function counterFor({ signal, source, language, split, dimensions = {} }, period) {
  const { place, ...others } = dimensions;
  /** @type {["signals" | "languages" | "places", string | undefined | false][]} */
  const parts = [["signals", signal !== "posts" && signal], ["languages", language !== ANY && language], ["places", place]];
  const [narrowed, ...more] = parts.filter(([, name]) => name);
  if (source !== ANY || split !== ANY || Object.keys(others).length > 0 || more.length > 0 || hueOf(signal) === "custom") {
    return null;
  }
  if (!narrowed) {
    return ({ posts }) => posts;
  }
  return ({ mix }) => (mix[narrowed[0]].find(({ name }) => name === narrowed[1])?.posts ?? 0) * (period.posts / period.read);
}

/** @type {(theme: Theme, posts: number) => Part} */
const partOf = (theme, posts) => ({ theme, posts: Math.round(posts), above: posts * Math.max(0, 1 - (theme.expected_authors ?? theme.authors) / theme.authors) });

/** @type {(parts: Part[], rise: number) => string} */
function verdictOn(parts, rise) {
  const shareOf = (/** @type {Part[]} */ some) => Math.min(1, some.reduce((sum, { above }) => sum + above, 0) / rise);
  const [first, shown] = [shareOf(parts.slice(0, 1)), shareOf(parts.slice(0, SHOWN))];
  if (first >= MOST_OF_THE_RISE) {
    return `One story: the first theme makes about ${roughPercent(first)} of the rise.`;
  }
  if (shown >= MOST_OF_THE_RISE) {
    return `Several stories: these themes make about ${roughPercent(shown)} of the rise, and none makes half.`;
  }
  return parts.length > 0 ? `Many separate posts: these themes make only about ${roughPercent(shown)} of the rise.` : "Many separate posts: no theme has ten of their authors.";
}

/** @type {(parts: Part[], total: number, estimated: boolean) => Child} */
const partTable = (parts, total, estimated) =>
  table(
    "Themes at the peak",
    [
      { title: "Theme", cell: ({ theme, posts }) => [themeLink(theme), small(`${estimated ? "About " : ""}${count(posts)} of the peak’s ${counted(total, "posts")}`)] },
      { title: "Share", cell: ({ posts }) => withBar(posts / total, total), numeric: true },
    ],
    parts,
  );
