// A sample's shapes in the API, and the words for it that several views share.

import { linkToPage } from "../../js/shell/route.js";
import { topicName } from "../../js/words/catalog.js";
import { dateOf, dateRange } from "../../js/words/format.js";
import { sliceNames } from "../../js/words/slices.js";

/** @import { DataSet, Slice } from "../../js/api/types.js" */

/**
 * @typedef {Slice & {id: number, task: string, custom?: {description: string, exclusive: boolean, labels: string[], guide: string, meanings: string[]}, purpose?: string,
 *   topic: string, model: string, current: boolean, from: string, to: string,
 *   seed: number, closed: boolean, revision: number, size: number, labelled: number, disputed: number, gone: number}} Sample
 * @typedef {{value: number, low: number, high: number}} Interval
 * @typedef {{posts: number, agreed: number, alpha: ?Interval}} Agreement
 * @typedef {{coder: string, labelled: number, skipped: number, left: number}} Progress
 * @typedef {{signal: string, flagged: ?number, flagged_labelled: ?number, found: ?number, missed: ?number,
 *   status: "corrected" | "at_least" | "uncorrected", reason: string, precision: ?Interval, recall: ?Interval, agreement: Agreement}} Signal
 * @typedef {{sample: Sample, population: number, concealed: number, resolvable: number, resolved: number, skipped_too_often: boolean,
 *   coders: Progress[], agreement: Agreement, signals: Signal[]}} Report
 */

export const SKIP_RULE = "A signal is not corrected if over a fifth of the posts that the model flagged, or of the others, are skipped and have no label.";

/** Where a sample is listed. A category's samples are on its signal's page. @param {Sample} sample */
export const homeOf = ({ purpose, task }) => (purpose ? linkToPage("signals", { name: task }) : linkToPage("validate"));

/** @type {(sample: Sample, dataSet: DataSet) => string} */
export const seriesOf = (sample, dataSet) => [topicName(sample.topic), ...sliceNames(sample, dataSet)].join(" · ");

/** @param {Sample} sample */
export const daysOf = ({ from, to }) => dateRange(dateOf(from), dateOf(to));
