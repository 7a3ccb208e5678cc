// The three questions that an analyst opens the page with.

import { linkToPage } from "../../js/shell/route.js";
import { html, paragraph } from "../../js/ui/dom.js";
import { isTooFew } from "../../js/words/bases.js";
import { signalName, taskOf } from "../../js/words/catalog.js";
import { needsAttention } from "../../js/words/episodes.js";
import { count, counted, dayAndMonth, duration } from "../../js/words/format.js";
import { rateText } from "../../js/words/rates.js";
import { themeLink } from "../../js/words/themes.js";
import { baselineText, daysToWarmUp } from "./baseline.js";
import { gapsText, noPostsText } from "./gaps.js";
import { inputsOf } from "./inputs.js";
import { scoringDetail, scoringVerdict } from "./scoring.js";

/** @import { Collection, DataSet } from "../../js/api/types.js" */
/** @import { Child, Html } from "../../js/ui/dom.js" */
/** @import { Tone } from "../../js/ui/notice.js" */
/** @import { Picture } from "./picture.js" */

const RECENT_DAYS = 7;
const NOTABLE_REJECTS = 0.01;
const MOST_NAMED = 3;

/** @type {(question: string, tone: Tone, verdict: string, ...detail: Child[]) => Html} */
const answer = (question, tone, verdict, ...detail) =>
  html`<section class="card answer ${tone}"><h2>${question}</h2><p class="verdict">${verdict}</p>${paragraph(...detail)}</section>`;

/** @type {(picture: Picture, dataSet: DataSet, collection?: Collection) => Html} */
export function soundness(picture, dataSet, collection) {
  const { series, week } = picture;
  const question = "Is the data sound?";
  const { scoring } = week;
  const recent = series.points.slice(-RECENT_DAYS);
  const short = recent.filter(({ status }) => status !== "complete").length;
  const troubled = collection?.sources.filter(({ state }) => state !== "collecting") ?? [];
  const [rejected, inputs] = [dataSet.accounts.find(({ outcome }) => outcome === "rejected")?.inputs ?? 0, inputsOf(dataSet)];
  const unscored = scoringDetail(scoring);
  const lately = short > 0 ? `${short} of the last ${counted(recent.length, "days")} fell short of full collection.` : `The last ${counted(recent.length, "days")} had no gap.`;
  const coverage = gapsText(week) + lately + baselineText(picture);
  if (collection && !collection.running) {
    return answer(question, "caution", "Collection has stopped", "Nothing new is being counted. ", unscored, coverage);
  }
  if (troubled.length > 0) {
    return answer(question, "caution", `Check ${troubled.map(({ name }) => name).join(", ")}`, troubled.map(({ name, state }) => `${name} is ${state}. `).join(""), unscored, coverage);
  }
  if (collection?.alarms.some(({ closed }) => !closed)) {
    return answer(question, "caution", "A collection alarm is open", "See the top of this page. ", unscored, coverage);
  }
  const unreadable = !collection && rejected > NOTABLE_REJECTS * inputs && `${count(rejected)} of ${counted(inputs, "inputs")} were rejected. `;
  if (scoring && !scoring.sound) {
    return answer(question, "caution", scoringVerdict(scoring), unscored, unreadable, recent.length > 0 && coverage);
  }
  // A stream's older gaps are named, but it is judged by its latest days.
  if (short > 0 || recent.length === 0 || (dataSet.kind === "replay" && week.gaps.length > 0)) {
    return answer(question, "caution", "There are gaps", unscored, recent.length > 0 ? coverage : `This topic has no recent days.${baselineText(picture)}`, " A gap is never counted as zero.");
  }
  if (unreadable) {
    return answer(question, "caution", "Some inputs were unreadable", unreadable, unscored, coverage);
  }
  if (week.history.some(({ state }) => ["refused", "failed"].includes(state)) && daysToWarmUp(week, picture.subject.topic)) {
    return answer(question, "caution", "The history was not used", unscored, coverage);
  }
  if (noPostsText(week)) {
    return answer(question, "caution", "No posts", noPostsText(week), coverage);
  }
  return answer(question, "good", week.gaps.length > 0 ? "Yes, lately fully collected" : "Yes, fully collected", unscored, coverage, collection && ` Counting is ${duration(collection.lag_seconds ?? 0)} behind.`);
}

/** @param {Picture} picture */
export function unusual({ episodes, week, subject, dataSet }) {
  const question = "Is anything unusual?";
  const waiting = episodes.filter(needsAttention);
  const ongoing = episodes.filter(({ state }) => state === "open").length;
  const link = html`<a href=${linkToPage("alerts")}>Go to Alerts</a>`;
  const state = ongoing > 0 ? `${count(ongoing)} ${ongoing === 1 ? "is" : "are"} ongoing. ` : "None is ongoing. ";
  if (waiting.length > 0) {
    return answer(question, "failure", `${counted(waiting.length, "alerts")} to review`, "In all topics. ", state, link);
  }
  if (dataSet.topics.some(({ name, ended }) => name === subject.topic && ended)) {
    return answer(question, "neutral", "This topic is no longer counted", "It can raise no alert.");
  }
  if (noPostsText(week)) {
    return answer(question, "neutral", "No posts to judge", noPostsText(week));
  }
  const daysNeeded = daysToWarmUp(week, subject.topic);
  if (daysNeeded && daysNeeded <= week.provisional_days) {
    return answer(question, "neutral", "No large rise", `Alerts are provisional for ${counted(daysNeeded, "more days")}, and a small rise raises none.`);
  }
  if (daysNeeded) {
    return answer(question, "neutral", "Too early to say", `Detection needs ${counted(daysNeeded - week.provisional_days, "more days")} of data.`);
  }
  if (week.detection_behind) {
    return answer(question, "caution", "Not checked yet", "Detection has not reached the latest days. If this lasts, ask whoever runs Tidewatch to read its log.");
  }
  const unseen = week.scoring?.sound === false && " No model has read the unscored posts, so what they say can raise no alert.";
  return answer(question, "good", "No alert to review", ...(episodes.length > 0 ? ["All are closed or withdrawn. ", state, link] : ["No signal has stood well above its expected range."]), unseen);
}

/** An emerging theme leads the answer, since no signal need have moved with it. @param {Picture} picture */
export function changes(picture) {
  const question = "What changed?";
  const [tone, verdict, ...detail] = changesInSignals(picture);
  // One story may be a theme in several topics, and on several days.
  const themes = picture.emerging.filter((theme, i, all) => all.findIndex(({ id }) => id === theme.id) === i);
  if (themes.length === 0) {
    return answer(question, tone, verdict, ...detail);
  }
  const named = themes.slice(0, MOST_NAMED).flatMap((theme) => [themeLink(theme, 2), ` (${counted(theme.authors, "authors")}, ${dayAndMonth(theme.date)}). `]);
  const more = themes.length > MOST_NAMED && html`<a href=${linkToPage("themes")}>${count(themes.length - MOST_NAMED)} more</a>. `;
  const signals = tone === "good" ? ["No signal moved. "] : tone === "info" ? detail : [`Signals: ${verdict.toLowerCase()}.`];
  return answer(question, "info", `${counted(themes.length, "themes")} emerging`, ...named, more, ...signals);
}

/** @type {(picture: Picture) => [Tone, string, ...Child[]]} */
function changesInSignals({ week, series, hidden }) {
  const figures = Object.entries(week.signals).filter(([signal]) => !hidden.includes(taskOf(signal)));
  const compared = figures.filter(([signal, figure]) => figure?.comparison && signal !== "suicide.off_topic");
  const moved = compared.filter(([, figure]) => figure?.comparison?.direction !== "similar");
  const changed = series.points.findLast((point) => point.new_version);
  const afterSeed = changed && series.points.some((point) => point.seeded) && series.points.find((point) => point.version && !point.seeded) === changed;
  const version = changed && ` ${afterSeed ? "Live collection took over from the archive" : "The model, query or sources changed"} on ${dayAndMonth(changed.start)}.`;
  const few = figures.filter(([signal, figure]) => !["posts", "suicide.off_topic"].includes(signal) && isTooFew(figure?.base.total ?? 0)).length;
  const uncompared = few > 0 && ` Too few posts to compare ${counted(few, "signals")}.`;
  if (noPostsText(week)) {
    const usual = week.signals.posts?.comparison?.usual;
    return ["neutral", "No posts", noPostsText(week), usual && usual.value > 0 && `Usually there are ${rateText(usual, "posts")} a day.`];
  }
  const lacking = week.days < RECENT_DAYS && ` Only ${week.days} of the last seven days can be counted.`;
  if (compared.length === 0) {
    return ["neutral", "Nothing to compare yet", "It takes five well-collected weeks with the same model and query.", lacking, uncompared, version];
  }
  if (moved.length === 0) {
    return ["good", "Nothing stands out", hidden.length > 0 ? "In the tasks shown, the last seven days were like the weeks before." : "The last seven days were like the weeks before.", lacking, uncompared, version];
  }
  const named = (/** @type {string} */ direction, /** @type {string} */ title) => {
    const names = moved.filter(([, figure]) => figure?.comparison?.direction === direction).map(([signal]) => signalName(signal));
    const more = names.length > MOST_NAMED ? `, and ${names.length - MOST_NAMED} more` : "";
    return names.length > 0 ? [html`<b>${title}</b>`, ` ${names.slice(0, MOST_NAMED).join("; ")}${more}. `] : [];
  };
  return ["info", `${counted(moved.length, "signals")} moved`, ...named("higher", "Higher:"), ...named("lower", "Lower:"), lacking, uncompared, version];
}
