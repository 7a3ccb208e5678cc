// How a trained signal did on its test posts, beside the baseline.

import { box, html, paragraph, small } from "../../js/ui/dom.js";
import { badge, notice } from "../../js/ui/notice.js";
import { table } from "../../js/ui/table.js";
import { spelled } from "../../js/words/catalog.js";
import { count, counted, momentIn, share } from "../../js/words/format.js";

/** @import { Child } from "../../js/ui/dom.js" */
/** @import { Detail, Hits, Interval, LabelQuality, Measured, Quality } from "./types.js" */

/** @type {[keyof Hits, string][]} */
const MEASURES = [["precision", "Precision"], ["recall", "Recall"], ["f1", "F1"]];

/** @param {number} value */
const whole = (value) => `${Math.round(100 * value)}%`;

/** @type {(interval: Interval, format?: (value: number) => string) => string} */
export const limits = ({ low, high }, format = share) => `${format(low)} to ${format(high)}`;

/** @type {(interval: ?Interval) => Child} */
const figure = (interval) => (interval ? [html`<strong>${whole(interval.value)}</strong>`, small(limits(interval, whole))] : "None counted");

/** @type {(found: Detail, zone: string) => Child[]} */
export function quality({ report, least, labels_changed }, zone) {
  if (!report?.quality) {
    return [paragraph(`Training needs ${least} training posts with a label and ${least} without. A hundred of each do much better.`)];
  }
  const { random, picked, tested, skipped, lost, labels } = report.quality;
  const learned = `Trained on ${momentIn(report.made, zone)} from ${counted(random, "random posts")}${picked > 0 ? ` and ${counted(picked, "picked posts")}` : ""}.`;
  const test = tested > 0 ? `Tested on ${counted(tested, "random posts")} that took no part in training or in setting the thresholds.` : "No test post had a label, so its quality is unknown.";
  return [
    labels_changed && notice("info", "The labels have changed since", "Train again to use them."),
    paragraph(`${learned} ${test} The posts are from ${report.data_set}.`, lost > 0 && ` Left out, with no text left: ${counted(lost, "labelled posts")}.`),
    skipped > 0 && notice(4 * skipped > tested ? "caution" : "neutral", `${count(skipped)} of ${count(tested + skipped)} test posts were skipped`, "The figures leave them out. If they were the hard ones, the signal does worse than shown."),
    ...report.notes.map((note) => notice("caution", "Too few training labels", note)),
    box("labels", ...labels.map((label) => resultOf(label, /** @type {Quality} */ (report.quality), least))),
    labels.some(({ measured }) => measured) &&
      small("Precision is the share of counted posts that truly have the label. Recall is the share of true posts that are counted. F1 combines the two. The baseline learns from the same labels by counting words. Ranges are 95% intervals."),
  ];
}

/** @type {(result: LabelQuality, quality: Quality, least: number) => Child} */
function resultOf({ label, found, measured }, { tested }, least) {
  const base = `The coders gave it to ${count(found)} of ${counted(tested, "test posts")}`;
  const heading = (/** @type {Child} */ verdict) => box("row apart", html`<h3>${spelled(label)}</h3>`, verdict);
  if (!measured) {
    const enough = Math.min(found, tested - found) >= least;
    const advice = enough ? "Label more training posts." : `Measuring takes ${least} with it and ${least} without. Label more test posts, and train again.`;
    return box("stack tight", heading(badge("caution", enough ? "Too few labels to learn" : "Too few labels to measure")), paragraph(`${base}. ${advice}`));
  }
  const column = (/** @type {string} */ title, /** @type {Hits} */ hits) => ({ title, numeric: true, cell: (/** @type {typeof MEASURES[number]} */ [key]) => figure(hits[key]) });
  return box(
    "stack tight",
    heading(verdictOn(measured)),
    table(`Quality of ${spelled(label)}`, [{ title: "Measure", cell: ([, name]) => name }, column("Signal", measured.signal), column("Baseline", measured.baseline)], MEASURES),
    small(`${base}. That stands for ${share(measured.given.value)} of posts (${limits(measured.given)}). The signal counts ${share(measured.counted.value)} (${limits(measured.counted)}).`),
  );
}

/** @param {Measured} measured */
const verdictOn = ({ gain }) => (gain.low > 0 ? badge("good", "Better than the baseline") : gain.high < 0 ? badge("caution", "Worse than the baseline") : badge("neutral", "No clear difference from the baseline"));
