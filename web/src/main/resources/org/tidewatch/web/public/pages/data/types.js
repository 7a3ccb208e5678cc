// The results of the kinds of work that this page asks for.

/**
 * @typedef {{posts: number, total: number, files: string[]}} Authorless
 * @typedef {{first: string, last: string, zone: string, zero: number, undeclared: number, unrecorded: number, concealed: number}} Days
 * @typedef {{by_language: Record<string, number>, posts: number}} Unscored
 * @typedef {{posts: number, naming: number, with_origin: number}} Placed
 * @typedef {{sources: string[], name: string, packing: string[], columns: Partial<Record<string, string>>}} Format
 * @typedef {Partial<Record<string, number>>} Outcomes
 * @typedef {{rejects: string[], authorless: Authorless, days: ?Days, unscored: ?Unscored, placed: ?Placed}} Reading
 * @typedef {Reading & {data_set: {id: string}, accounts: Outcomes}} ReplayResult
 * @typedef {{recorded_by: string, run_by: string, differences: string[], causes: string[], same_results: boolean}} VerifyResult
 */

/**
 * @typedef {object} Found
 * @property {Format[]} formats
 * @property {string[]} column_names
 * @property {Outcomes} inputs
 * @property {Record<string, number>} languages
 * @property {?{from: string, to: string}} seen
 * @property {number} unfinished files that were not read to the end
 * @property {?{message: string}} refusal
 *
 * @typedef {Reading & Found} Inspection
 */

export {};
