// A chart's values in words.

import { box, html, paragraph, small } from "../ui/dom.js";
import { baseOf, baseText, omittedText, partOf, tooFewText } from "../words/bases.js";
import { baseName } from "../words/catalog.js";
import { bucketName, count, counted, percent, share } from "../words/format.js";
import { overlayReading } from "./outcome.js";

/** @import { Html } from "../ui/dom.js" */
/** @import { Line, Scene, Step, Unit } from "./scene.js" */

/** @type {(value: ?number, unit: Unit) => string} */
export const amount = (value, unit) => (value === null ? "–" : (unit === "share" ? share : count)(value));

/** @type {(range: {low: number, high: number}, unit: Unit) => string} */
export const interval = ({ low, high }, unit) => `${amount(low, unit)} to ${amount(high, unit)}`;

/** @param {{observed: number, expected: number, unit: string, provisional?: boolean}} alert */
export const comparison = ({ observed, expected, unit, provisional }) => `${counted(observed, unit)} against ${count(expected)} expected${provisional ? " (provisional alert)" : ""}`;

/** @type {(line: Pick<Line, "letter" | "hue">) => Html} */
export const letterOf = ({ letter, hue }) => html`<span class="letter hue-${hue}">${letter}</span>`;

/**
 * All there is to say of one bucket. Several lines get less each.
 *
 * @type {(scene: Scene, index: number) => Html[]}
 */
export function describe({ lines, unit, grain, notes, overlay }, index) {
  const alone = lines.length === 1;
  const parts = lines.map((line) => {
    const step = line.steps[index];
    const name = alone ? measureOf(line, unit) : line.name;
    return box(
      "",
      box("reading", !alone && letterOf(line), html`<span>${name}</span>`, html`<strong>${amount(step.value, unit)}</strong>`),
      ...[...(alone ? figures(line, step, unit) : basis(line, step, unit)), ...caveats(line, step, grain)].map((text) => paragraph(small(text))),
      ...step.alerts.slice(0, 3).map((alert) => html`<p class="alerted">Alert for ${bucketName(alert.start, alert.grain)}: ${comparison(alert)}</p>`),
    );
  });
  if (overlay) {
    const [value, days] = overlayReading(overlay, index);
    parts.push(box("", box("reading", html`<span>${overlay.name}, ${overlay.measure}</span>`, html`<strong>${value}</strong>`), paragraph(small(days))));
  }
  const remarks = notes.filter((note) => note.index === index).map(({ number, text }) => paragraph(`Note ${number}: ${text}`));
  return [paragraph(html`<strong>${bucketName(lines[0].steps[index].point.start, grain)}</strong>`), ...parts, ...remarks];
}

/**
 * What a value rests on, in short. Only a share needs its denominator.
 *
 * @type {(line: Line, step: Step, unit: Unit) => string[]}
 */
export function basis({ subject: { signal } }, { point }, unit) {
  const value = point.signals[signal];
  if (unit === "share" && value?.total === 0 && !value.unscored && !value.sample) {
    return [baseName(signal) === "scored posts" ? "No posts" : `No ${baseName(signal)}`];
  }
  if (unit === "share" && value?.total === null) {
    return [`${counted(value.count, "posts")}, with no total to take a share of`];
  }
  return value ? [(unit === "share" ? baseText : omittedText)(signal, baseOf(value))].filter(Boolean) : [];
}

/**
 * Why a value is absent, or may mislead.
 *
 * @type {(line: Line, step: Step, grain: string) => string[]}
 */
export function caveats({ subject, corrected }, { point, value, few }, grain) {
  const counts = point.signals[subject.signal];
  if (point.status === "withheld") {
    return ["Withheld: fewer than ten authors. This is not a zero."];
  }
  if (!counts) {
    return [point.status === "missing" ? "Not collected. This is a gap, not a zero." : "Not scored"];
  }
  const partial = point.status === "partial";
  return [
    few && tooFewText(),
    point.provisional && `Provisional: this ${grain} is not over${partial ? ", and some of it was missed" : ""}`,
    !point.provisional && partial && `Partial: ${percent(Math.floor(point.coverage * 1000) / 1000)} of this ${grain} was collected`,
    point.seeded && "Seeded from an archive. The live run did not collect this.",
    point.new_version && "The model, query or sources changed here. Do not compare with earlier values.",
    corrected && value === null && !few && counts.total !== 0 && "No labels apply here, so there is no corrected rate.",
    corrected && counts.corrected?.at_least && "A lower bound: it leaves out posts that the model misses",
    corrected && counts.corrected?.sampled === false && `Corrected with labels from ${counts.corrected.label_table ? "an uploaded table" : "another period"}`,
  ].filter((text) => typeof text === "string");
}

/** @type {(line: Line, unit: Unit) => string} */
function measureOf({ subject, corrected }, unit) {
  const rate = subject.signal === "posts" ? "Share of all posts" : corrected ? "Corrected rate" : "Uncorrected rate";
  return { share: rate, posts: "Posts", authors: "Authors" }[unit];
}

/** @type {(line: Line, step: Step, unit: Unit) => string[]} */
function figures({ subject, corrected }, { point, range }, unit) {
  const value = point.signals[subject.signal];
  if (!value) {
    return [];
  }
  const posts = value.total === null ? counted(value.count, "posts") : partOf(subject.signal, value.count, value.total);
  return [
    range && `${corrected ? "95% interval" : "Expected"}: ${interval(range, unit)}`,
    `${corrected ? "The model counted " : ""}${posts}, ${value.authors === null ? "authors unknown" : `by ${counted(value.authors, "authors")}`}`,
    omittedText(subject.signal, baseOf(value)) || false,
    value.reposts > 0 && `${counted(value.reposts, "reposts")}, counted apart`,
    point.stage === "closed" && "Late posts and deletions may still revise this",
  ].filter((text) => typeof text === "string");
}
