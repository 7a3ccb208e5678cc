import { get } from "../../js/api/client.js";
import { getEmerging, getThemes } from "../../js/api/themes.js";
import { linkTo } from "../../js/shell/route.js";
import { may } from "../../js/shell/session.js";
import { element, fill, html, region } from "../../js/ui/dom.js";
import { field, offer, select } from "../../js/ui/form.js";
import { notice } from "../../js/ui/notice.js";
import { toolbar } from "../../js/ui/toolbar.js";
import { topicName } from "../../js/words/catalog.js";
import { clockOf, count, counted, dateOf, plusDays } from "../../js/words/format.js";
import { themeView } from "./detail.js";
import { elsewhere, inOrder, muteList, nothing, themeItems } from "./listing.js";

/** @import { Listing, Period } from "../../js/api/themes.js" */
/** @import { Item } from "../../js/ui/dom.js" */
/** @import { Option } from "../../js/ui/form.js" */

/** @type {(root: HTMLElement) => import("../../js/shell/pages.js").Page} */
export function open(root) {
  const [topic, hour] = [select("topic"), select("hour")];
  const day = element("input", { type: "date", name: "date", min: "1900-01-01", max: "2999-12-31" });
  const [steps, notices, none, mutes] = [region("row steps"), region("stack tight"), region(""), region("")];
  const list = element("ol", { className: "card episodes plain", ariaLabel: "Themes" });
  const view = element("article", { className: "stack detail" });
  const desk = region("desk", list, none, view);
  // An hour names its day too, so the address holds only one of them.
  const menus = toolbar("Which themes", [field("Topic", topic), field("Day", day), steps, field("Hour", hour)], (name, value) =>
    name === "hour" ? { theme: "", date: value ? "" : day.value } : { theme: "", hour: "", date: name === "date" ? value : day.value },
  );
  const heading = html`<div class="page-heading">
    <div><h1>Themes</h1><p>Posts about one thing, found with no query. A theme is emerging when far more people write of it than before.</p></div>
    ${menus}
  </div>`;
  fill(root, heading, notices, desk, mutes);
  /** The theme on show when the address names none. It stays put as the ranks change. @type {string | undefined} */
  let first;
  let filters = "";
  /** @type {string | undefined} */
  let asked;

  return {
    async show(context) {
      const { dataSet, session, query } = context;
      const scope = { dataset: dataSet.id, topic: query.topic };
      const [ofDay, ofHour, emerging, muted] = await Promise.all([
        getThemes({ ...scope, date: query.hour ? dateOf(query.hour) : query.date }),
        query.hour ? getThemes({ ...scope, hour: query.hour }) : undefined,
        getEmerging(dataSet.id),
        session.role ? get("themes/muted", { dataset: dataSet.id }) : { mutes: [] },
      ]);
      const listing = ofHour ?? ofDay;
      const themes = inOrder(listing.themes);
      if (filters !== linkTo({ theme: "" }) || !themes.some(({ id }) => id === first)) {
        [filters, first] = [linkTo({ theme: "" }), themes[0]?.id];
      }
      const chosen = themes.find(({ id }) => id === (query.theme ?? first));
      const parts = chosen && listing.period && (await themeView(chosen, listing.period, ofDay.themes.find(({ id }) => id === chosen.id), context));
      const date = ofDay.period?.date ?? (query.hour ? dateOf(query.hour) : query.date);

      offer(topic, dataSet.topics.map(({ name }) => /** @type {Option} */ ([name, topicName(name)])), query.topic ?? "all");
      offer(hour, [["", "The whole day"], ...ofDay.hours.map(({ start }) => /** @type {Option} */ ([start, `From ${clockOf(start)}`]))], ofHour?.period?.start ?? "");
      if (document.activeElement !== day) {
        day.value = date ?? "";
      }
      fill(steps, date && stepsFrom(date, ofDay));
      const gone = query.theme && !chosen && themes.length > 0 && notice("info", "That theme is not in this list", "While a day goes on, its themes can merge or end.");
      const unlisted = emerging.themes.filter((theme) => theme.date !== date || theme.topic !== (query.topic ?? "all"));
      fill(notices, gone, listing.period && remarksOn(listing.period), elsewhere(unlisted));
      fill(list, themeItems(themes, chosen?.id, Boolean(query.hour)));
      fill(none, themes.length === 0 && nothing(listing, dataSet, Boolean(query.hour)));
      fill(view, parts);
      fill(mutes, muteList(muted.mutes, dataSet.id, may(session, "analyst")));
      [list.hidden, none.hidden, view.hidden] = [themes.length === 0, themes.length > 0, !chosen];
      [notices.hidden, mutes.hidden] = [notices.childElementCount === 0, muted.mutes.length === 0];
      desk.classList.toggle("chosen", Boolean(query.theme && chosen));
      if (query.theme && query.theme !== asked && root.checkVisibility()) {
        view.querySelector("h2")?.focus();
      }
      asked = query.theme;
    },
  };
}

/** @type {(date: string, listing: Listing) => Item[]} */
function stepsFrom(date, { first, last }) {
  const step = (/** @type {number} */ days, /** @type {string} */ name, /** @type {string} */ arrow) =>
    html`<a class="button" href=${linkTo({ date: plusDays(date, days), hour: "", theme: "" })} aria-label=${name} title=${name}>${arrow}</a>`;
  return [first && date > first && step(-1, "The day before", "‹"), last && date < last && step(1, "The day after", "›")];
}

/** @type {(period: Period) => Item[]} */
const remarksOn = ({ judged, read, posts }) => [
  !judged && notice("info", "Too early to say what is emerging", "A theme is judged against its own past, and there are too few days before this one."),
  read < posts && notice("info", "These figures are estimates", `A random ${count(read)} of about ${counted(posts, "posts")} were read.`),
];
