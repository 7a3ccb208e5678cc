import { box, html, paragraph, small } from "../../js/ui/dom.js";
import { table } from "../../js/ui/table.js";
import { isNotable, rangeOfBases } from "../../js/words/bases.js";
import { baseName, groupsOf, topicName } from "../../js/words/catalog.js";
import { count, dateRange, dayAndMonth, plusDays, zoneName } from "../../js/words/format.js";
import { DIRECTIONS, rateText } from "../../js/words/rates.js";
import { ANY } from "../../js/words/slices.js";
import { trend } from "./trend.js";
import { FOR_REPORTERS, HELP, alertsRemark, collected, keyPoints, methods, ownWeek, periodText, rangeText, reportingNote } from "./wording.js";

/** @import { DataSet } from "../../js/api/types.js" */
/** @import { Child, Html } from "../../js/ui/dom.js" */
/** @import { Group, Signal } from "../../js/words/catalog.js" */
/** @import { Bulletin, Issue } from "./types.js" */

const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

/** @type {(title: string, ...children: Child[]) => Html} */
const part = (title, ...children) => html`<section><h3>${title}</h3>${children}</section>`;

/** @type {(bulletin: Bulletin, issue: Issue, dataSet: DataSet) => Html} */
export function sheet(bulletin, issue, dataSet) {
  const { start, signals } = ownWeek(issue);
  const [year, number] = issue.name.split("-W");
  const groups = groupsOf((id) => signals[id]?.total);
  const periods = issue.episodes.map(periodText).map(([days, text]) => html`<li><b>${days}.</b>${text}</li>`);
  const notes = methods(bulletin, issue, originOf(bulletin, dataSet));
  return html`<article class=${dataSet.synthetic ? "sheet generated" : "sheet"}>
    <header>
      ${box("row apart", paragraph(bulletin.text.publisher || dataSet.name), paragraph(`Week ${Number(number)}, ${year}`))}
      <h2>Weekly social media bulletin</h2>
      ${paragraph(`${dateRange(start, plusDays(start, 6))} · ${topicName(bulletin.topic)}${issue.sealed ? "" : " · Provisional: late posts and deletions may revise it"}`)}
    </header>
    ${dataSet.synthetic && html`<p class="stamp"><b>Synthetic data.</b> Some or all of these posts are generated, so the figures describe no real events.</p>`}
    ${part("Key points", html`<ul>${keyPoints(issue).map((point) => html`<li>${point}</li>`)}</ul>`)}
    <aside class="help" aria-label="Help"><b>Help is available</b>${bulletin.text.help && paragraph(bulletin.text.help)}${paragraph(HELP)}</aside>
    ${charts(issue)}
    ${groups.map((group) => groupPart(group, issue))}
    ${part("Days that stood out", periods.length > 0 && html`<ul>${periods}</ul>`, paragraph(alertsRemark(issue)))}
    ${part("Coverage", coverage(issue))}
    ${part("Methods", box("methods", ...notes.map(([title, text]) => paragraph(html`<b>${title}. </b>`, text))))}
    ${part("If you report on these figures", html`<p class="methods">${FOR_REPORTERS}</p>`)}
  </article>`;
}

/** @type {(bulletin: Bulletin, dataSet: DataSet) => {sources: string[], filtered: boolean, timeline: boolean, zone: string}} */
function originOf({ source }, { kind, name, sources, summed_sources, zone }) {
  const live = source === ANY ? summed_sources : [source];
  return {
    sources: kind === "live" ? live : [`the data set “${name}”`],
    filtered: sources.some((candidate) => candidate.name === source && ["filtered", "topics"].includes(candidate.reach)),
    timeline: sources.some((candidate) => candidate.name === source && candidate.reach === "timeline"),
    zone: zoneName(zone),
  };
}

/** @param {Issue} issue */
function charts(issue) {
  const { signals } = ownWeek(issue);
  const standing = signals["suicide.related"]?.rate?.corrected ? "corrected, with 95% intervals" : "uncorrected";
  const totals = issue.weeks.flatMap((week) => (week.signals["suicide.related"]?.rate ? (week.signals["suicide.related"].total ?? []) : []));
  const base = totals.length > 0 ? rangeOfBases("suicide.related", totals) : "";
  const shown = [
    { signal: "posts", name: "Posts", measure: "Per collected day", hue: "posts" },
    { signal: "suicide.related", name: "Posts that mention suicide", measure: `Share of about ${base} a week, ${standing}`, hue: "suicide" },
  ].filter(({ signal }) => issue.weeks.some((week) => week.signals[signal]?.rate));
  const figures = shown.map(({ signal, name, measure, hue }) =>
    html`<figure class="hue-${hue}"><figcaption><b>${name}</b> ${small(measure)}</figcaption>${trend(issue.weeks, signal, { width: 350, height: 150, axes: true, name })}</figure>`,
  );
  const key = "Each bar is a week, by its Monday; the darkest is this one. An outlined bar was partly collected, a dot is withheld, and a blank was not collected. A dashed line marks a change of model, query or sources.";
  const lastSeeded = issue.weeks.filter((week) => week.seeded).at(-1);
  const archive = lastSeeded ? ` The weeks up to that of ${dayAndMonth(lastSeeded.start)} were counted from an archive, and are not compared with live ones.` : "";
  return figures.length > 0 && part("The last thirteen weeks", box("trends", ...figures), paragraph(small(key + archive)));
}

/** @type {(group: Group, issue: Issue) => Html} */
function groupPart({ task, title, note, signals }, issue) {
  const { signals: figures, sampled } = ownWeek(issue);
  /** @type {import("../../js/ui/table.js").Column<Signal>[]} */
  const columns = [
    { title: "Kind of post", cell: ({ name }) => name },
    { title: sampled ? "Posts in the sample" : "Posts", cell: ({ id }) => (figures[id]?.count ? count(figures[id].count) : "Withheld"), numeric: true },
    { title: "Share", cell: ({ id }) => (figures[id]?.rate ? [rateText(figures[id].rate, id), sampled && figures[id].rate.corrected && "*", small(rangeText(figures[id]))] : "–"), numeric: true },
    { title: "Usual", cell: ({ id }) => (issue.comparisons[id] ? rateText(issue.comparisons[id].usual, id) : "–"), numeric: true },
    { title: "This week", cell: ({ id }) => (issue.comparisons[id] ? html`<span class=${issue.comparisons[id].direction}>${DIRECTIONS[issue.comparisons[id].direction]}</span>` : "–") },
    { title: "13 weeks", cell: ({ id, name }) => trend(issue.weeks, id, { width: 104, height: 18, axes: false, name }) },
  ];
  const corrected = signals.some(({ id }) => figures[id]?.rate?.corrected);
  const which = sampled ? "marked with *" : "with an interval (95%)";
  const standing = `${sampled ? "They are a random sample, and intervals are 95%. " : ""}${corrected ? `Shares ${which} are corrected; counts and other shares are not.` : "Uncorrected."}`;
  const [scored, posts] = [figures[signals[0].id]?.total ?? 0, figures.posts?.count ?? 0];
  const rounded = `Counts are rounded, so ${task === "suicide" ? "the shares of the single kinds" : "shares"} are approximate.`;
  const ofSuicide = task === "reporting";
  const among = !ofSuicide && isNotable(posts - scored, posts) ? `, among about ${count(posts)} in all` : "";
  return html`<section class="hue-${task}">
    <h3>${title}</h3>
    <p><small>Of about ${count(scored)} ${baseName(signals[0].id)}${among}. ${standing} ${rounded} ${ofSuicide ? reportingNote(corrected) : note}</small></p>
    ${table(title, columns, signals)}
  </section>`;
}

/** @param {Issue} issue */
const coverage = ({ days }) =>
  html`<ol class="days plain">
    ${days.map((day, i) =>
      html`<li class=${day.coverage < 1 ? "short" : ""}>${small(`${WEEKDAYS[i]} ${dayAndMonth(day.date)}`)}<b>${day.coverage > 0 ? collected(day.coverage) : "None"}</b></li>`,
    )}
  </ol>`;
