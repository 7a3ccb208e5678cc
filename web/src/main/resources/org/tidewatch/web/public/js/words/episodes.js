import { comparison } from "../charts/reading.js";
import { linkToPage } from "../shell/route.js";
import { html, small } from "../ui/dom.js";
import { badge, notice } from "../ui/notice.js";
import { baseText } from "./bases.js";
import { capitalized, hueOf, signalName, topicName } from "./catalog.js";
import { counted, dateOf, dateRange, fullDate, plusDays } from "./format.js";
import { sliceNames } from "./slices.js";
import { postsIn } from "./places.js";

/** @import { DataSet, Episode, Peak, Where } from "../api/types.js" */
/** @import { Html } from "../ui/dom.js" */

/** The choices of the Alerts page. @type {[Episode["kind"], string][]} */
export const KINDS = [["distress", "Distress among many"], ["death", "Coverage of a death"], ["campaign", "A prevention campaign"], ["spreading", "A spreading item"], ["coordinated", "Coordinated posting"], ["unclear", "Cannot tell"]];

/** Its kind or, where that is unclear, what rose. @param {Episode} episode */
export const episodeTitle = (episode) => (episode.kind === "unclear" ? signalsTitle(episode) : episode.kind_name);

/** @param {Episode} episode */
const signalsTitle = ({ peak, signals }) =>
  signalName(peak.signal) + (signals.length > 1 ? `, and ${counted(signals.length - 1, "other signals")}` : "");

/**
 * The strongest signal names an episode, and need not be the one that matters most.
 *
 * @param {Episode} episode
 */
export function otherSignals({ peak, signals }) {
  const others = signals.filter((signal) => signal !== peak.signal).sort((a, b) => Number(hueOf(b) === "suicide") - Number(hueOf(a) === "suicide"));
  return others.length > 0 && html`<small class="also">Also: ${others.map((signal) => signalName(signal)).join("; ")}</small>`;
}

/** The posts behind an alert's figure. @param {Peak} peak */
export function baseLine({ signal, base }) {
  const text = baseText(signal, base);
  return text !== "" && small(text);
}

/** @param {Episode} episode */
export const lastDayOf = ({ closed }) => closed && (closed.includes("T00:00:00") ? plusDays(closed, -1) : dateOf(closed));

/** @type {(episode: Episode, dataSet: DataSet) => string} */
export function episodePlace(episode, dataSet) {
  const last = lastDayOf(episode);
  const days = last ? dateRange(episode.opened, last) : `Since ${fullDate(episode.opened)}`;
  return [days, episode.topics.map(topicName).join(", "), ...namesOf(episode.peak, episode.where, dataSet)].join(" · ");
}

/** The words for an alert's slice, with these places in place of its own. @type {(alert: Peak, places: Where[], dataSet: DataSet) => string[]} */
export const namesOf = (alert, places, dataSet) => [...sliceNames({ ...alert, dimensions: {} }, dataSet), ...(places.length > 0 ? [capitalized(postsIn(places))] : [])];

/** @param {Episode} episode */
export function episodeBadges({ state, triage, kind, severity }) {
  const closed = triage.verdict === "real" ? badge("good", "Closed as real") : badge("neutral", "Closed as false");
  const standing = { new: badge("info", "New"), acknowledged: badge("neutral", "Acknowledged"), closed }[triage.status];
  return [
    state !== "withdrawn" && badge(severity === "high" ? "failure" : severity === "medium" ? "caution" : "neutral", `${capitalized(severity)} severity`),
    kind === "unclear" && badge("neutral", "Cannot tell its kind"),
    (state !== "withdrawn" || triage.status !== "new") && standing,
    state === "open" && badge("info", "Ongoing"),
    state === "withdrawn" && badge("neutral", "Withdrawn"),
  ];
}

/** @param {Episode} episode */
export const needsAttention = ({ state, triage }) => state !== "withdrawn" && triage.status !== "closed";

/** @type {(episode: Episode, dataSet: DataSet, query?: Record<string, string | undefined>, current?: boolean) => Html} */
export function episodeLink(episode, dataSet, query = {}, current = false) {
  return html`<a class="episode" href=${linkToPage("alerts", { ...query, episode: episode.id })} aria-current=${current && "true"}>
    <strong>${episodeTitle(episode)}</strong>
    <small>${episodePlace(episode, dataSet)}</small>
    ${episode.kind !== "unclear" && html`<span>${episode.evidence}</span>`}
    <span class=${episode.kind === "unclear" ? "" : "muted"}>${episode.kind !== "unclear" && `${signalName(episode.peak.signal)}: `}${comparison(episode.peak)}</span>
    ${baseLine(episode.peak)}
    ${otherSignals(episode)}
    <span class="row">${episodeBadges(episode)}${episode.triage.assignee && html`<small>${episode.triage.assignee}</small>`}</span>
  </a>`;
}

/**
 * That there is no alert means nothing until detection has some history.
 *
 * @param {{warming_up: Record<string, number>, provisional_days: number}} week
 */
export function warmUpNotice({ warming_up: daysNeeded, provisional_days: provisional }) {
  const topics = Object.entries(daysNeeded).map(([topic, days]) => `${topicName(topic)} needs ${counted(days, "more days")}`);
  const rule = provisional > 0 ? "After two collected days, a large rise raises a provisional alert. Full alerts need more." : "No alert can be raised without enough collected days.";
  return topics.length > 0 && notice("info", "Still learning what is usual", `${rule} ${topics.join("; ")}.`);
}
