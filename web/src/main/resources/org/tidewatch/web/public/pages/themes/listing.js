import { linkTo, linkToPage } from "../../js/shell/route.js";
import { box, html, repeat, small } from "../../js/ui/dom.js";
import { button } from "../../js/ui/form.js";
import { emptyState } from "../../js/ui/notice.js";
import { topicName } from "../../js/words/catalog.js";
import { count, counted, dateRange, dayAndMonth, fullDate } from "../../js/words/format.js";
import { themeBadges, themeLink, themeTitle } from "../../js/words/themes.js";
import { setMuted } from "./actions.js";

/** @import { Listing, Theme } from "../../js/api/themes.js" */
/** @import { DataSet } from "../../js/api/types.js" */
/** @import { Child, Html } from "../../js/ui/dom.js" */
/** @typedef {{theme: string, words: string[], author: string, muted: string}} Mute */

const OTHERS_SHOWN = 6;

/** Muted themes go last, and keep their order. @param {Theme[]} themes */
export const inOrder = (themes) => themes.toSorted((a, b) => Number(a.muted) - Number(b.muted));

/** @type {(themes: Theme[], chosen: string | undefined, hourly: boolean) => Html} */
export const themeItems = (themes, chosen, hourly) => html`${repeat(themes, ({ id }) => id, (theme) => html`<li>${themeItem(theme, theme.id === chosen, hourly)}</li>`)}`;

/** @type {(theme: Theme, current: boolean, hourly: boolean) => Html} */
function themeItem(theme, current, hourly) {
  const { id, date, authors, expected_authors, posts, total } = theme;
  const badges = themeBadges(theme);
  return html`<a class="episode" href=${linkTo({ theme: id, date: hourly ? "" : date })} aria-current=${current ? "true" : undefined}>
    <strong>${themeTitle(theme)}</strong>
    <span>${counted(authors, "authors")}${expected_authors !== null && `, ${count(expected_authors)} expected`}</span>
    ${small(`${count(posts)} of ${counted(total, "posts")}`)} ${badges.length > 0 && box("row", ...badges)}
  </a>`;
}

/** The emerging themes of the last seven days that the list does not hold. @type {(themes: Theme[]) => Child} */
export const elsewhere = (themes) =>
  themes.length > 0 &&
  box(
    "notice info lately",
    html`<strong>Emerging in the last seven days</strong>`,
    html`<ul class="plain row">
      ${themes.slice(0, OTHERS_SHOWN).map((theme) => html`<li>${themeLink(theme, 2)} ${small(`${dayAndMonth(theme.date)}${theme.topic === "all" ? "" : `, in ${topicName(theme.topic)}`}`)}</li>`)}
      ${themes.length > OTHERS_SHOWN && html`<li>${small(`and ${count(themes.length - OTHERS_SHOWN)} more`)}</li>`}
    </ul>`,
  );

/** A muted theme may be in no list on show, and must still be found. @type {(mutes: Mute[], dataset: string, analyst: boolean) => Child} */
export const muteList = (mutes, dataset, analyst) =>
  mutes.length > 0 &&
  html`<details class="card mutes">
    <summary>Muted themes (${count(mutes.length)})</summary>
    <ul class="plain">
      ${repeat(mutes, ({ theme }) => theme, (mute) => html`<li class="row apart">
        <span>${themeTitle(mute)} ${small(`by ${mute.author}, ${fullDate(mute.muted)}`)}</span>
        ${analyst && button("Take the mute back", () => setMuted(mute.theme, dataset, false), "quiet", `Take the mute back: ${mute.words.join(", ")}`)}
      </li>`)}
    </ul>
  </details>`;

/** Why there is no theme to show. @type {(listing: Listing, dataSet: DataSet, hourly: boolean) => Html} */
export function nothing({ first, last, period }, dataSet, hourly) {
  if (!first || !last) {
    return dataSet.kind === "replay"
      ? emptyState("No themes were looked for", "A replay finds themes only if it is asked to. Count the files again with themes, or look at another topic.", html`<a href=${linkToPage("data")}>Go to Data</a>`)
      : emptyState("No themes yet", "Themes appear here by themselves, a few minutes after this topic’s first posts.");
  }
  const unit = hourly ? "hour" : "day";
  if (!period) {
    const latest = html`<a href=${linkTo({ date: "", hour: "", theme: "" })}>See the latest day</a>`;
    return emptyState(`No themes were looked for in this ${unit}`, `No post of it was held. This topic has themes within ${dateRange(first, last)}.`, latest);
  }
  return emptyState(`No theme in this ${unit}${period.closed ? "" : " so far"}`, `Among its ${counted(period.posts, "posts")}, no ten authors wrote about one thing.`);
}
