// What a reader must know before trusting the chart.

import { linkToPage } from "../../js/shell/route.js";
import { html, paragraph, small } from "../../js/ui/dom.js";
import { notice } from "../../js/ui/notice.js";
import { tooFewText } from "../../js/words/bases.js";
import { baseName } from "../../js/words/catalog.js";
import { dateRange } from "../../js/words/format.js";

/** @import { Outcome } from "../../js/api/outcomes.js" */
/** @import { DataSet } from "../../js/api/types.js" */
/** @import { Fetched, Line, Scene, Unit } from "../../js/charts/scene.js" */
/** @import { Html } from "../../js/ui/dom.js" */

/**
 * Why a line has nothing to draw, and what to try.
 *
 * @type {(line: Line, scene: Scene, dataSet: DataSet) => Html | false}
 */
export function whyEmpty({ name, subject, steps }, { unit, grain }, dataSet) {
  if (steps.some((step) => step.value !== null)) {
    return false;
  }
  const values = steps.flatMap(({ point }) => point.signals[subject.signal] ?? []);
  const title = `Nothing to draw for ${name}`;
  if (steps.every(({ point }) => point.status === "missing")) {
    return notice("info", title, "Nothing was collected in these dates. Choose other dates, or All, below the chart.");
  }
  if (values.length === 0 && steps.some(({ point }) => point.status === "withheld")) {
    return notice("info", title, `A place is shown only where ten authors stand behind it, and no ${grain} here has so many. Choose a larger place, topic or time step.`);
  }
  if (steps.some((step) => step.few)) {
    return notice("info", title, `${tooFewText()}, and no ${grain} here has so many. ${grain === "week" ? "Set" : "Choose a longer time step, or set"} the measure to Posts.`);
  }
  if (values.length > 0 && values.every(({ total, unscored, sample }) => total === 0 && !unscored && !sample) && baseName(subject.signal) !== "suicide-related posts") {
    return notice("info", `No posts for ${name}`, "These dates were collected, and held none.");
  }
  if (values.some(({ sample }) => sample) && values.every(({ total }) => total === 0)) {
    return notice("info", title, "The sample for scoring has no such posts. Choose a topic, which is scored in full.");
  }
  if (values.length > 0 && unit === "authors") {
    return notice("info", title, "These posts name no authors. Set the measure to Posts.");
  }
  if (values.length > 0 && subject.signal === "posts" && values.every(({ total }) => total === null)) {
    const filtered = dataSet.sources.some((source) => source.name === subject.source && source.reach !== "whole");
    const why = filtered ? "This source is filtered upstream" : "The topic was counted for only part of this time";
    return notice("info", title, `${why}, so there is no total to take a share of. Set the measure to Posts.`);
  }
  if (values.length > 0 && baseName(subject.signal) !== "scored posts") {
    return notice("info", title, `There are no ${baseName(subject.signal)} in these dates to take a share of.`);
  }
  return notice("info", title, "The model lacks this signal, or scored none of these posts. Post volume is still counted.");
}

/** @type {(outcome: Outcome | undefined, scene: Scene) => Html | false} */
export function whyNoOutcome(outcome, { overlay, grain }) {
  if (!outcome) {
    return notice("info", "The outcome of this link is not available", "It has been deleted, or you are not signed in.");
  }
  const whole = grain === "week" && outcome.period === "day" ? " A week needs all seven days." : "";
  return !overlay?.steps.some(Boolean) && notice("info", `${outcome.name} has no value in these dates`, `It covers ${dateRange(outcome.first_day, outcome.last_day)}.${whole}`);
}

/** @type {(line: Line, fetched: Fetched, dataSet: DataSet, unit: Unit) => Html} */
export function footnote({ subject, corrected }, { series, bands }, dataSet, unit) {
  const topic = dataSet.topics.find(({ name }) => name === subject.topic);
  const query = topic?.versions.at(-1)?.query;
  const correction = series.corrections[subject.signal];
  const validate = html`<a href=${linkToPage("validate")}>Validate</a>`;
  const standing = corrected
    ? ["Corrected for the model’s errors with your team’s labels. Alerts and the expected range use uncorrected figures.", correction?.label_table !== undefined && ` The labels are from an uploaded table. ${correction.reason}`]
    : ["Uncorrected: these are the model’s own estimates. ", ...(correction?.status === "uncorrected" ? [correction.reason, " Samples are labelled in ", validate, "."] : [])];
  return paragraph(
    small(
      ...(subject.signal === "posts" ? ["Reposts are left out."] : standing),
      unit !== "share" && bands.some((band) => band.total !== null) && " The expected range is a share, so it rises and falls with the number of posts.",
      ...(query ? [" The topic is ", html`<code>${query}</code>`, topic.ended ? ", and is no longer counted." : "."] : []),
    ),
  );
}
