/** @import { Comparison, Rate, Where } from "../../js/api/types.js" */

/**
 * @typedef {{state: "shown" | "small" | "protecting", count: ?number, total: ?number, rate: ?Rate, interval?: {low: number, high: number}}} Figure
 * @typedef {{start: string, coverage: number, new_version: boolean, seeded: boolean, sampled?: boolean, signals: Partial<Record<string, Figure>>}} Week
 * @typedef {{from: string, to: string, signals: string[], local: boolean, where: Where[], verdict: "real" | "false" | null}} Period
 * @typedef {{publisher: string, help: string}} Text
 * @typedef {{topic: string, source: string, available: string[], text: Text, least: number, rounding: number, issue: ?Issue}} Bulletin
 */

/**
 * @typedef {object} Issue
 * @property {string} name
 * @property {boolean} sealed
 * @property {string} query
 * @property {string} model
 * @property {string} method
 * @property {number} judged_days
 * @property {{date: string, coverage: number}[]} days
 * @property {Week[]} weeks the last is the bulletin's own
 * @property {Partial<Record<string, Comparison>>} comparisons
 * @property {Period[]} episodes
 */

export {};
