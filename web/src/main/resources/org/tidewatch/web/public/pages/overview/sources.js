import { getSeries } from "../../js/api/series.js";
import { box, html, small } from "../../js/ui/dom.js";
import { badge } from "../../js/ui/notice.js";
import { alarmTitle } from "../../js/words/alarms.js";
import { capitalized } from "../../js/words/catalog.js";
import { counted, duration, fullDate, moment, percent, plusDays } from "../../js/words/format.js";

/** @import { Alarm, Collection, DataSet, Point, Reject, SourceStatus } from "../../js/api/types.js" */
/** @import { Html } from "../../js/ui/dom.js" */

const REACHES = { whole: "All public posts", timeline: "Public posts, without replies or boosts", filtered: "Filtered upstream", topics: "Topic matches only" };
const DAYS = 28;
const CLOSED_ALARMS_SHOWN = 10;

/** @type {(dataSet: DataSet, collection: Collection | undefined, shownDays: Point[]) => Promise<Html[]>} */
export async function sourceItems(dataSet, collection, shownDays) {
  if (!collection) {
    return [html`<li>${coverage(shownDays.slice(-DAYS))}</li>`];
  }
  return Promise.all(collection.sources.map(async (source) => sourceItem(source, await daysOf(source.name, dataSet))));
}

/** @param {Collection} collection */
export const closedAlarmItems = ({ alarms }) => alarms.filter(({ closed }) => closed).slice(0, CLOSED_ALARMS_SHOWN).map(closedAlarmItem);

/** @param {Reject} reject */
export const rejectItem = ({ source, arrival, cause, shape }) =>
  html`<li>${cause}${small(`${source} · ${moment(arrival)}`)}${shape && html`<code>${shape}</code>`}</li>`;

/** @type {(name: string, dataSet: DataSet) => Promise<Point[]>} */
async function daysOf(name, { id, sources, first_day, last_day }) {
  // The only source of a data set has no series but the sum's.
  const source = sources.find((candidate) => candidate.name === name) ?? sources[0];
  if (!last_day || source.topics.length === 0) {
    return [];
  }
  const from = [plusDays(last_day, 1 - DAYS), first_day].sort()[1];
  return (await getSeries({ dataset: id, source: source.name, signal: "posts", from })).points;
}

/** @type {(source: SourceStatus, days: Point[]) => Html} */
function sourceItem({ name, reach, state, cause, seconds_behind }, days) {
  const lag = seconds_behind === null ? "nothing covered yet" : `${duration(seconds_behind)} behind`;
  return html`<li>
    ${box("row apart", html`<strong>${name}</strong>`, badge(state === "collecting" ? "good" : "caution", capitalized(state)))}
    ${small(`${REACHES[reach]} · ${lag}`)}
    ${cause}
    ${coverage(days)}
  </li>`;
}

/** @param {Point[]} days */
function coverage(days) {
  if (days.length === 0) {
    return [];
  }
  const over = days.filter((day) => !day.provisional);
  const share = Math.floor((1000 * over.reduce((sum, day) => sum + day.coverage, 0)) / over.length) / 1000;
  const short = days.filter(({ status }) => status !== "complete").length;
  const cells = days.map(({ start, status }) => html`<span class=${status} title="${fullDate(start)}: ${status}"></span>`);
  return [
    html`<div class="coverage" role="img" aria-label="${short} of ${counted(days.length, "days")} were missing or partial">${cells}</div>`,
    small(over.length > 0 ? `${percent(share)} collected over ${counted(over.length, "days")}` : "The first day is not over"),
  ];
}

/** @param {Alarm} alarm */
const closedAlarmItem = (alarm) =>
  html`<li>${alarmTitle(alarm)}${small(`${moment(alarm.opened)} to ${moment(alarm.closed ?? alarm.opened)}`)}${small(alarm.cause)}</li>`;
