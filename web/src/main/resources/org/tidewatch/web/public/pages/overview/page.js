import { linkToPage } from "../../js/shell/route.js";
import { box, element, paragraph, patch } from "../../js/ui/dom.js";
import { card } from "../../js/ui/layout.js";
import { seriesPicker, subjectOf } from "../../js/ui/series-picker.js";
import { toolbar } from "../../js/ui/toolbar.js";
import { episodeLink, needsAttention, warmUpNotice } from "../../js/words/episodes.js";
import { dateRange, zoneName } from "../../js/words/format.js";
import { changes, soundness, unusual } from "./answers.js";
import { inputsTable } from "./inputs.js";
import { DAYS_DRAWN, loadPicture } from "./picture.js";
import { progressOf } from "./progress.js";
import { closedAlarmItems, rejectItem, sourceItems } from "./sources.js";
import { tileGroups } from "./tiles.js";

/** @import { DataSet } from "../../js/api/types.js" */
/** @import { Picture } from "./picture.js" */

const ALERTS_SHOWN = 4;

/** @type {(root: HTMLElement) => import("../../js/shell/pages.js").Page} */
export function open(root) {
  const picker = seriesPicker(["topic", "source", "language", "split"]);
  const menus = toolbar("What the figures are of", picker.fields);
  const [title, state, answers, figures, alerts, inputs] = ["", "stack", "answers", "figures", "", ""].map((name) => box(name));
  const [sources, pastAlarms, rejects] = ["sources", "log", "log"].map((name) => element("ul", { className: `plain ${name}` }));
  const logs = [fold("Past collection alarms", pastAlarms), fold("Latest unreadable inputs", rejects)];
  const [alertCard, sourceCard] = [card("Open alerts", alerts), card("Coverage", sources, ...logs)];
  root.append(box("page-heading", title, menus), state, answers, box("split", figures, element("aside", { className: "stack" }, alertCard, sourceCard, card("Inputs", inputs))));

  return {
    async show({ dataSet, collection, query }) {
      const subject = subjectOf(query, dataSet);
      const progress = progressOf(dataSet);
      const picture = progress ? undefined : await loadPicture(dataSet, subject);
      const covered = await sourceItems(dataSet, collection, picture?.series.points ?? []);

      patch(title, element("h1", {}, dataSet.name), paragraph(extentOf(dataSet)));
      picker.show(subject, dataSet);
      patch(state, progress, picture && warmUpNotice(picture.week.warming_up));
      patch(answers, ...(picture ? [soundness(picture, dataSet, collection), unusual(picture), changes(picture)] : []));
      patch(figures, ...(picture ? [periodOf(picture), ...tileGroups(picture)] : []));
      patch(alerts, ...(picture ? openAlerts(picture, dataSet) : []));
      patch(sources, ...covered);
      patch(pastAlarms, ...(collection ? closedAlarmItems(collection) : []));
      patch(rejects, ...(collection?.rejects.map(rejectItem) ?? []));
      patch(inputs, inputsTable(dataSet));
      menus.hidden = alertCard.hidden = !picture;
      sourceCard.hidden = !picture && !collection;
      logs.forEach((log) => (log.hidden = !log.querySelector("li")));
    },
  };
}

/** @type {(summary: string, content: HTMLElement) => HTMLElement} */
const fold = (summary, content) => element("details", {}, element("summary", {}, summary), content);

/** @param {DataSet} dataSet */
const extentOf = ({ first_day, last_day, zone }) => `${first_day && last_day ? `${dateRange(first_day, last_day)} · ` : ""}Times in ${zoneName(zone)}`;

/** @param {Picture} picture */
function periodOf({ week: { from, to, days } }) {
  const counted = days < 7 ? `, of which ${days} can be counted` : "";
  const lines = `Lines show up to ${DAYS_DRAWN / 7} weeks, with alerts shaded.`;
  const text = from && to ? ["Figures for ", element("b", {}, dateRange(from, to)), `, the last seven finished days${counted}. ${lines}`] : ["Rates appear once a day is over."];
  return element("p", { className: "muted" }, ...text);
}

/** @type {(picture: Picture, dataSet: DataSet) => (HTMLElement | false)[]} */
function openAlerts({ episodes }, dataSet) {
  const waiting = episodes.filter(needsAttention);
  const items = waiting.slice(0, ALERTS_SHOWN).map((episode) => element("li", {}, episodeLink(episode, dataSet)));
  return [
    items.length > 0 ? element("ol", { className: "episodes plain" }, ...items) : element("p", { className: "muted" }, "None. An alert stays here until someone closes it."),
    waiting.length > ALERTS_SHOWN && element("a", { href: linkToPage("alerts") }, `All ${waiting.length} open alerts`),
  ];
}
