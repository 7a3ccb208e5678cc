import { linkToPage } from "../shell/route.js";
import { html } from "../ui/dom.js";
import { badge } from "../ui/notice.js";

/** @import { Theme } from "../api/themes.js" */
/** @import { Html } from "../ui/dom.js" */

const CONCERNS = { suicide: "Suicide content", fear_or_sadness: "Fear or sadness" };

/** Each word keeps its own direction of writing. @type {(theme: Pick<Theme, "words">, most?: number) => Html} */
export const themeTitle = ({ words }, most = 4) =>
  words.length === 0 ? html`A theme with no shared words` : html`${words.slice(0, most).map((word, i) => html`${i > 0 && ", "}<bdi>${word}</bdi>`)}`;

/** @type {(theme: Theme, most?: number) => Html} */
export const themeLink = (theme, most) => html`<a href=${linkToPage("themes", { topic: theme.topic, date: theme.date, theme: theme.id })}>${themeTitle(theme, most)}</a>`;

/** @param {Theme} theme */
export const themeBadges = ({ emerging, muted, mix, coordination }) =>
  [
    muted ? badge("neutral", "Muted") : emerging && badge("failure", "Emerging"),
    mix.concern !== "none" && badge("info", CONCERNS[mix.concern]),
    coordination?.verdict === "coordinated" && badge("caution", "Looks coordinated"),
  ].filter(Boolean);
