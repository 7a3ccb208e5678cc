import { get } from "../../js/api/client.js";
import { themeIn } from "../../js/api/themes.js";
import { Chart } from "../../js/charts/chart.js";
import { key, marksIn } from "../../js/charts/key.js";
import { load } from "../../js/charts/load.js";
import { overlayOf } from "../../js/charts/outcome.js";
import { interval } from "../../js/charts/reading.js";
import { stepsOf } from "../../js/charts/scene.js";
import { linkTo, linkToPage } from "../../js/shell/route.js";
import { may } from "../../js/shell/session.js";
import { box, element, fill, html, once, paragraph, region, small } from "../../js/ui/dom.js";
import { button } from "../../js/ui/form.js";
import { facts } from "../../js/ui/layout.js";
import { notice } from "../../js/ui/notice.js";
import { outcomeMenu } from "../../js/ui/outcome-menu.js";
import { table } from "../../js/ui/table.js";
import { toolbar } from "../../js/ui/toolbar.js";
import { capitalized, hueOf, signalName, topicName } from "../../js/words/catalog.js";
import { baseLine, episodeBadges, episodePlace, episodeTitle, lastDayOf, namesOf, otherSignals } from "../../js/words/episodes.js";
import { bucketName, count, counted, dateOf, plusDays } from "../../js/words/format.js";
import { parametersOf } from "../../js/words/slices.js";
import { checklist } from "./checklist.js";
import { offerExamples } from "./examples.js";
import { findings } from "./explanation.js";
import { courseOfTheme } from "./themes.js";
import { record, steps } from "./triage.js";
import { postsIn } from "../../js/words/places.js";

/** @import { DataSet, Episode, Peak } from "../../js/api/types.js" */
/** @import { Context } from "../../js/shell/pages.js" */
/** @import { Child, Html } from "../../js/ui/dom.js" */
/** @import { Detail } from "./types.js" */

const MOST_PLACES = 8;

/** The days that are drawn before and after an episode. */
const AROUND = { hour: [5, 2], day: [35, 14], week: [35, 14] };

/** One episode: its figures and chart, why it was raised, and what the team has done. */
export function episodeView() {
  const chart = new Chart();
  const outcomes = outcomeMenu();
  const menus = toolbar("What else the chart shows", [outcomes.field]);
  const title = element("h2", { tabIndex: -1 });
  const [lead, actions, figures, under, why, members, history] = ["stack tight", "row", "stack tight", "row apart", "stack", "", ""].map((name) => region(name));
  const todo = element("section", { className: "card stack" });
  const back = element("a", { className: "back" }, "← All alerts");
  const summary = element("summary");
  const examples = once(button("See example posts…", () => shown && offerExamples(shown.detail, shown.dataset)));
  examples.hidden = true;
  /** @type {{detail: Detail, dataset: string} | undefined} */
  let shown;

  const section = (/** @type {Child[]} */ ...children) => html`<section class="card stack">${children}</section>`;
  const whole = element(
    "article",
    { className: "stack detail" },
    back,
    section(box("row apart head", box("", title, lead), actions), figures, chart.element, under, menus, html`<details>${summary}${members}</details>`),
    todo,
    section(box("row apart", html`<h3>Why it was raised</h3>`, examples), why),
    section(html`<h3>The team’s record</h3>`, history),
  );

  /** @type {(id: string, context: Context, people: string[]) => Promise<void>} */
  async function show(id, context, people) {
    const { dataSet, session } = context;
    /** @type {Detail} */
    const detail = await get(`episodes/${encodeURIComponent(id)}`, { dataset: dataSet.id });
    const { episode, alerts, explanation } = detail;
    const theme = themeIn(episode.peak.signal);
    const showPicture = await (theme ? pictureOfTheme(theme, episode, dataSet) : pictureOfSeries(episode, context));
    const acting = actions.contains(document.activeElement);
    const analyst = may(session, "analyst");
    shown = { detail, dataset: dataSet.id };

    whole.hidden = false;
    back.href = linkTo({ episode: "" });
    fill(title, episodeTitle(episode));
    fill(lead, html`<p class="muted">${episodePlace(episode, dataSet)}</p>`, otherSignals(episode), otherPlaces(episode), box("row", ...episodeBadges(episode), episode.triage.assignee && small(`Assigned to ${episode.triage.assignee}`)));
    fill(actions, analyst ? steps(episode, context, people) : small("Acting on an alert takes the analyst role."));
    if (acting && !actions.contains(document.activeElement)) {
      actions.querySelector("button")?.focus();
    }
    fill(figures, assessment(episode), episode.state === "withdrawn" && notice("info", "Withdrawn", "Late posts or deletions revised the counts, and they no longer stand out."), peakName(episode), peakFacts(episode.peak), baseLine(episode.peak));
    showPicture();
    fill(summary, `Every signal, day and hour in this alert (${count(alerts.length)})`);
    fill(members, alarmTable(alerts, episode, dataSet));
    fill(todo, checklist(detail, context));
    todo.hidden = !session.role;
    fill(why, ...findings(explanation, episode.peak.base));
    examples.hidden = !analyst || explanation.evidence.state === "missing";
    fill(history, session.role ? record(detail.history, dataSet.zone) : paragraph("It is shown to the team only."));
  }

  /** Fetches the chart, and returns what draws it. @type {(episode: Episode, context: Context) => Promise<() => void>} */
  async function pictureOfSeries(episode, context) {
    const { dataSet } = context;
    const { signal, grain, unit } = episode.peak;
    const subject = { topic: episode.topic, ...parametersOf(episode.peak), signal };
    const view = { grain, unit, ...daysAround(episode, dataSet) };
    const [fetched, outcome] = await Promise.all([load(dataSet.id, subject, view), outcomes.show(context)]);
    const line = { subject, name: signalName(signal), letter: "", hue: hueOf(signal), corrected: false, steps: stepsOf(fetched, unit, false) };
    const scene = { unit, grain, lines: [line], notes: [], overlay: outcome && overlayOf(outcome, fetched.series.points, grain) };
    return () => {
      chart.element.hidden = false;
      chart.show(scene);
      menus.hidden = outcomes.field.hidden;
      under.className = `row apart hue-${line.hue}`;
      fill(under, key(marksIn([scene])), box("row", mapLink(episode), reportingLink(episode, dataSet), html`<a href=${linkToPage("explore", { ...subject, ...view, outcome: outcome?.id })}>Open in Explore</a>`));
    };
  }

  /** @type {(theme: string, episode: Episode, dataSet: DataSet) => Promise<() => void>} */
  async function pictureOfTheme(theme, { topic, peak }, dataSet) {
    const picture = await courseOfTheme(dataSet.id, topic, theme, peak);
    return () => {
      chart.element.hidden = menus.hidden = true;
      under.className = "";
      fill(under, picture);
    };
  }

  return { element: whole, show, focus: () => title.focus(), close: () => chart.close() };
}

/** @type {(episode: Episode, dataSet: DataSet) => {from: string, to: string}} */
function daysAround(episode, { first_day, last_day }) {
  const [before, after] = AROUND[episode.peak.grain];
  const [first, last] = episode.peak.grain === "hour" ? [episode.peak.from, episode.peak.from] : [episode.opened, lastDayOf(episode)];
  const to = last && plusDays(last, after);
  return { from: [plusDays(first, -before), first_day ?? ""].sort()[1], to: to && last_day && to < last_day ? to : "" };
}

/** @param {Episode} episode */
function otherPlaces({ where, places }) {
  const others = places.filter(({ kind, code }) => !where.some((own) => own.kind === kind && own.code === code));
  const more = others.length - MOST_PLACES;
  return others.length > 0 && small(`Also above the expected range: ${postsIn(others.slice(0, MOST_PLACES))}${more > 0 ? `, and ${count(more)} more` : ""}`);
}

/** @type {(alarm: Peak, episode: Episode) => Episode["places"]} */
const placeOf = (alarm, { places }) => places.filter(({ kind, code }) => alarm.dimensions?.[kind] === code);

/** An episode may have several signals and places, and its figures are of one. @param {Episode} episode */
function peakName(episode) {
  const place = episode.where.length > 0 && `In ${postsIn(placeOf(episode.peak, episode))}`;
  const names = [episode.kind !== "unclear" && signalName(episode.peak.signal), place].filter(Boolean);
  return names.length > 0 && html`<strong>${names.join(" · ")}</strong>`;
}

/** @param {Episode} episode */
const assessment = ({ kind_name, evidence, severity, severity_reason }) =>
  html`<div class="assessment stack tight">
    <p><strong>${kind_name}.</strong> ${evidence}</p>
    <p><strong>${capitalized(severity)} severity.</strong> ${severity_reason}</p>
  </div>`;

/** @param {Episode} episode */
function mapLink(episode) {
  const { topic, peak, places } = episode;
  const { kind, code } = placeOf(peak, episode)[0] ?? places[0] ?? {};
  const area = code && code.length > 2 && peak.dimensions?.[kind] ? code.slice(0, 2) : "world";
  const view = { topic, source: peak.source, signal: peak.signal, kind, area, grain: "day", date: dateOf(peak.from), to: plusDays(peak.from, AROUND.day[1]), measure: "ratio" };
  return code && html`<a href=${linkToPage("map", view)}>See it on the map</a>`;
}

/** @type {(episode: Episode, dataSet: DataSet) => Html | false} */
function reportingLink(episode, { last_day }) {
  const { id, topic, peak, opened, kind, signals } = episode;
  const view = { episode: id, topic, source: peak.source, language: peak.language, from: dateOf(opened), to: lastDayOf(episode) ?? last_day };
  const ofSuicide = ["death", "distress", "campaign"].includes(kind) || signals.some((signal) => /^(suicide|reporting)\./.test(signal));
  return ofSuicide && html`<a href=${linkToPage("reporting", view)}>See how it is reported</a>`;
}

/** @param {Peak} peak */
const peakFacts = ({ observed, expected, low, high, unit, from, grain, signal }) =>
  facts([
    [`${capitalized(unit)} at the peak`, count(observed), `${bucketName(from, grain)}${signal === "posts" || themeIn(signal) ? "" : ", uncorrected"}`],
    ["Expected", count(expected), `Usual range ${interval({ low: Math.round(low), high: Math.round(high) }, unit)}`],
    // A multiple of next to nothing would only alarm.
    expected >= 1 ? ["Against expected", `${count(observed / expected)}×`] : ["Above expected by", count(observed - expected)],
  ]);

/** @type {(alerts: Peak[], episode: Episode, dataSet: DataSet) => Html} */
const alarmTable = (alerts, episode, dataSet) =>
  table(
    "What stood out",
    [
      {
        title: "Signal",
        cell: (alarm) => {
          const { signal, grain, unit } = alarm;
          const view = { topic: alarm.topic, ...parametersOf(alarm), signal, grain, unit, ...daysAround({ ...episode, peak: alarm }, dataSet) };
          const theme = themeIn(signal);
          const link = theme ? linkToPage("themes", { topic: alarm.topic, date: dateOf(alarm.from), theme }) : linkToPage("explore", view);
          return [html`<a href=${link}>${signalName(signal)}</a>`, small([...(episode.topics.length > 1 ? [topicName(alarm.topic ?? "")] : []), ...namesOf(alarm, placeOf(alarm, episode), dataSet)].join(" · "))];
        },
      },
      { title: "When", cell: ({ from, grain }) => bucketName(from, grain) },
      { title: "Observed", cell: (alarm) => [counted(alarm.observed, alarm.unit), baseLine(alarm)], numeric: true },
      { title: "Expected", cell: ({ expected }) => count(expected), numeric: true },
    ],
    alerts,
  );
