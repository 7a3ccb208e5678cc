import { box, element, paragraph, small } from "../../js/ui/dom.js";
import { table } from "../../js/ui/table.js";
import { isNotable, rangeOfBases } from "../../js/words/bases.js";
import { groupsOf, topicName } from "../../js/words/catalog.js";
import { count, dateRange, dayAndMonth, plusDays, zoneName } from "../../js/words/format.js";
import { DIRECTIONS, intervalText, rateText } from "../../js/words/rates.js";
import { ANY } from "../../js/words/slices.js";
import { trend } from "./trend.js";
import { FOR_REPORTERS, HELP, alertsRemark, collected, keyPoints, methods, ownWeek, periodText } from "./wording.js";

/** @import { DataSet } from "../../js/api/types.js" */
/** @import { Child } from "../../js/ui/dom.js" */
/** @import { Group, Signal } from "../../js/words/catalog.js" */
/** @import { Bulletin, Issue } from "./types.js" */

const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
const part = (title, ...children) => element("section", {}, element("h3", {}, title), ...children);

/** @type {(bulletin: Bulletin, issue: Issue, dataSet: DataSet) => HTMLElement} */
export function sheet(bulletin, issue, dataSet) {
  const { start, signals } = ownWeek(issue);
  const [year, number] = issue.name.split("-W");
  const groups = groupsOf((id) => signals[id]?.total);
  const periods = issue.episodes.map(periodText).map(([days, text]) => element("li", {}, element("b", {}, `${days}.`), text));
  const notes = methods(bulletin, issue, originOf(bulletin, dataSet));
  return element(
    "article",
    { className: dataSet.synthetic ? "sheet generated" : "sheet" },
    element(
      "header",
      {},
      box("row apart", paragraph(bulletin.text.publisher || dataSet.name), paragraph(`Week ${Number(number)}, ${year}`)),
      element("h2", {}, "Weekly social media bulletin"),
      paragraph(`${dateRange(start, plusDays(start, 6))} · ${topicName(bulletin.topic)}${issue.sealed ? "" : " · Provisional: late posts and deletions may revise it"}`),
    ),
    dataSet.synthetic && element("p", { className: "stamp" }, element("b", {}, "Synthetic data."), " These posts are generated and describe no real people or events."),
    part("Key points", element("ul", {}, ...keyPoints(issue).map((point) => element("li", {}, point)))),
    element("aside", { className: "help", ariaLabel: "Help" }, element("b", {}, "Help is available"), bulletin.text.help && paragraph(bulletin.text.help), paragraph(HELP)),
    charts(issue),
    ...groups.map((group) => groupPart(group, issue)),
    part("Days that stood out", periods.length > 0 && element("ul", {}, ...periods), paragraph(alertsRemark(issue))),
    part("Coverage", coverage(issue)),
    part("Methods", box("methods", ...notes.map(([title, text]) => paragraph(element("b", {}, `${title}. `), text)))),
    part("If you report on these figures", element("p", { className: "methods" }, FOR_REPORTERS)),
  );
}

/** @type {(bulletin: Bulletin, dataSet: DataSet) => {sources: string[], filtered: boolean, zone: string}} */
function originOf({ source }, { kind, name, sources, summed_sources, zone }) {
  const live = source === ANY ? summed_sources : [source];
  return {
    sources: kind === "live" ? live : [`the data set “${name}”`],
    filtered: sources.some((candidate) => candidate.name === source && candidate.reach !== "whole"),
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
    element("figure", { className: `hue-${hue}` }, element("figcaption", {}, element("b", {}, name), " ", small(measure)), trend(issue.weeks, signal, { width: 350, height: 150, axes: true, name })),
  );
  const key = "Each bar is a week, by its Monday; the darkest is this one. An outlined bar was partly collected, a dot is withheld, and a blank was not collected. A dashed line marks a change of model, query or sources.";
  return figures.length > 0 && part("The last thirteen weeks", box("trends", ...figures), paragraph(small(key)));
}

/** @type {(group: Group, issue: Issue) => HTMLElement} */
function groupPart({ task, title, note, signals }, issue) {
  const figures = ownWeek(issue).signals;
  /** @type {import("../../js/ui/table.js").Column<Signal>[]} */
  const columns = [
    { title: "Kind of post", cell: ({ id, name }) => [name, figures[id]?.state === "incomplete" && small("Without the withheld categories")] },
    { title: "Posts", cell: ({ id }) => (figures[id]?.count ? count(figures[id].count) : "Withheld"), numeric: true },
    { title: "Share", cell: ({ id }) => (figures[id]?.rate ? [rateText(figures[id].rate, id), small(intervalText(figures[id].rate))] : "–"), numeric: true },
    { title: "Usual", cell: ({ id }) => (issue.comparisons[id] ? rateText(issue.comparisons[id].usual, id) : "–"), numeric: true },
    { title: "This week", cell: ({ id }) => (issue.comparisons[id] ? element("span", { className: issue.comparisons[id].direction }, DIRECTIONS[issue.comparisons[id].direction]) : "–") },
    { title: "13 weeks", cell: ({ id, name }) => trend(issue.weeks, id, { width: 104, height: 18, axes: false, name }) },
  ];
  const corrected = signals.some(({ id }) => figures[id]?.rate?.corrected);
  const standing = corrected ? "Shares with an interval (95%) are corrected; counts and other shares are not." : "Uncorrected.";
  const [scored, posts] = [figures[signals[0].id]?.total ?? 0, figures.posts?.count ?? 0];
  const among = isNotable(posts - scored, posts) ? `, among about ${count(posts)} in all` : "";
  const created = part(title, paragraph(small(`Of about ${count(scored)} scored posts${among}. ${standing} ${note}`)), table(title, columns, signals));
  created.className = `hue-${task}`;
  return created;
}

/** @param {Issue} issue */
const coverage = ({ days }) =>
  element(
    "ol",
    { className: "days plain" },
    ...days.map((day, i) =>
      element("li", { className: day.coverage < 1 ? "short" : "" }, small(`${WEEKDAYS[i]} ${dayAndMonth(day.date)}`), element("b", {}, day.coverage > 0 ? collected(day.coverage) : "None")),
    ),
  );
