// A category's shapes in the API, and the words for it that several views share.

/**
 * @typedef {"labels" | "dictionary" | "zero_shot"} Kind
 * @typedef {{kind: Kind, description: string, guide: string, exclusive: boolean, labels: {name: string, meaning: string}[], words: string[], query: string}} Definition
 * @typedef {{value: number, low: number, high: number}} Interval
 * @typedef {{precision: ?Interval, recall: Interval, f1: Interval}} Hits
 * @typedef {{given: Interval, counted: Interval, signal: Hits, baseline: Hits, gain: Interval}} Measured
 * @typedef {{label: string, found: number, measured: ?Measured}} LabelQuality
 * @typedef {{random: number, picked: number, tested: number, skipped: number, lost: number, labels: LabelQuality[]}} Quality
 * @typedef {{made: string, data_set: string, tried: number, shares: {label: string, posts: number, share: Interval}[], quality: ?Quality, notes: string[]}} Report
 * @typedef {{state: "waiting" | "counted" | "refused", newest: boolean, refusal: ?string}} Counting
 * @typedef {{name: string, definition: Definition, report: ?Report, counting: ?Counting}} Category
 * @typedef {{id: number, dataset: string, dataset_name: string, purpose: "training" | "picked" | "test", size: number, labelled: number, lost: number, closed: boolean}} Sample
 * @typedef {Category & {samples: Sample[], revision: number, labels_changed: boolean, least: number}} Detail
 */

/** @type {Record<Kind, {name: string, start: string, about: string}>} */
export const KINDS = {
  labels: { name: "Your labels", start: "Label posts", about: "Label a few hundred posts, and a model learns from them. It is the most work, and the only way that measures its errors first." },
  dictionary: { name: "A dictionary", start: "List words", about: "Give a few words. Posts count if they use one or are near them in meaning. It is quick, and its errors are not measured." },
  zero_shot: { name: "Descriptions", start: "Describe labels", about: "Describe each label in a sentence, and posts are matched to it by meaning (zero-shot). It is rough, and its errors are not measured." },
};

/** @param {string} name */
export const pathOf = (name) => `categories/${encodeURIComponent(name)}`;
