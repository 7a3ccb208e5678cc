/**
 * @typedef {{total: number, signals: Record<string, {count: ?number, share: ?number}>}} Figures
 * @typedef {{domain: string, figures: Figures}} Domain
 * @typedef {{from: string, estimated: boolean, headlines: number, figures: Figures, domains: Domain[]}} Held
 * @typedef {{date: string, coverage: number, text: ?Figures, held: number, with_headlines: ?Figures}} Period
 * @typedef {{value: number, low: number, high: number}} Interval
 * @typedef {{precision: ?Interval, recall: ?Interval, sample: ?number, reason: string}} Validation
 */

/**
 * @typedef {object} View
 * @property {"day" | "week"} grain
 * @property {?string} from
 * @property {?string} to
 * @property {?number} score_sample
 * @property {?Figures} text
 * @property {?string} held_since
 * @property {?Held} held
 * @property {Period[]} periods
 * @property {Record<string, Validation>} validation
 */

export {};
