/** @import { DataSet } from "../../js/api/types.js" */
/** @import { Line, Scene, Step } from "../../js/charts/scene.js" */

/** So that a spreadsheet reads the file as UTF-8. */
const BYTE_ORDER_MARK = "\uFEFF";

/**
 * A row for each bucket of each line. What was not collected is empty, never zero.
 *
 * @type {(scene: Scene, dataSet: DataSet) => Blob}
 */
export function csvOf(scene, dataSet) {
  const sampled = scene.lines.some(({ subject, steps }) => steps.some(({ point }) => point.signals[subject.signal]?.sample));
  const rows = scene.lines.flatMap((line) => line.steps.map((step, i) => ({ ...rowOf(line, step, scene, dataSet), ...(sampled && sampleOf(line, step)), ...outcomeOf(scene, i) })));
  const lines = [Object.keys(rows[0] ?? {}), ...rows.map(Object.values)].map((cells) => `${cells.map(cell).join(",")}\n`);
  return new Blob([BYTE_ORDER_MARK, ...lines], { type: "text/csv" });
}

/** @type {(line: Line, step: Step, scene: Scene, dataSet: DataSet) => object} */
function rowOf({ subject, corrected }, { point, range, alerts }, { unit, grain }, dataSet) {
  const value = point.signals[subject.signal];
  const expected = corrected ? undefined : range;
  const measure = { share: "rate", posts: "count", authors: "authors" }[unit];
  return {
    [grain === "hour" ? "start" : "date"]: grain === "hour" ? point.start : point.start.slice(0, 10),
    ...subject,
    count: value?.count,
    total: value?.total,
    authors: value?.authors,
    total_authors: value?.total_authors,
    reposts: value?.reposts,
    uncorrected_rate: value?.share,
    corrected_rate: value?.corrected?.rate,
    corrected_low: value?.corrected?.low,
    corrected_high: value?.corrected?.high,
    corrected_is_lower_bound: value?.corrected?.at_least,
    [`expected_${measure}`]: expected?.expected,
    expected_low: expected?.low,
    expected_high: expected?.high,
    alert: alerts.length > 0,
    status: point.status,
    provisional: point.provisional,
    coverage: point.coverage,
    version: point.version,
    synthetic: dataSet.synthetic,
    unscored: value && subject.signal !== "posts" ? (value.unscored ?? 0) : null,
    uncorrected_low: value?.share_low,
    uncorrected_high: value?.share_high,
    mean_score: value?.mean_score,
    };
}

/** @type {(line: Line, step: Step) => object} */
function sampleOf({ subject }, { point }) {
  const value = point.signals[subject.signal];
  return { sample_rate: value && (value.sample ? value.sample.drawn / value.sample.posts : 1) };
}

/** @type {(scene: Scene, index: number) => object} */
function outcomeOf({ overlay }, index) {
  const step = overlay?.steps[index];
  return overlay ? { outcome: overlay.name, outcome_value: step?.value, outcome_from: step?.first_day, outcome_to: step?.last_day } : {};
}

/** @param {unknown} value */
function cell(value) {
  if (typeof value !== "string") {
    return String((typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(6)) : value) ?? "");
  }
  // A leading apostrophe keeps a spreadsheet from running a name as a formula.
  const text = /^[=+\-@\t\r]/.test(value) ? `'${value}` : value;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
