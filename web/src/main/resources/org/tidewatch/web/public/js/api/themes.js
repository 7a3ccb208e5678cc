import { get } from "./client.js";

/** @import { Query } from "./client.js" */

/**
 * @typedef {{shown: boolean, count: number, total: number, usual_count: number, usual_total: number}} Sign
 * @typedef {{wording: "copied" | "template" | "scripted" | "paraphrased", posts: number, accounts: ?number, wordings: number, minutes: number, bunched: ?Sign, new_accounts: ?Sign, shared_link: Sign}} Group
 * @typedef {{verdict: "coordinated" | "possible" | "not_found" | "untested", summary: string[], read: number, group: ?Group, rise: ?{stands: boolean}}} Coordination
 * @typedef {{name: string, posts: number, base: number}} Share
 * @typedef {{date: string, start: string, posts: number, read: number, judged: boolean, closed: boolean}} Period
 * @typedef {{first: ?string, last: ?string, period: ?Period, hours: Period[], themes: Theme[]}} Listing
 * @typedef {{start: string, total: number, posts: ?number, authors: ?number, expected_authors: ?number, emerging: boolean}} Point
 * @typedef {{period: Period, theme: Theme, place_names: Record<string, string>, days: Point[], hours: Point[]}} Detail
 * @typedef {{from: ?string, to: ?string, judged: boolean, themes: Theme[]}} Emerging
 */

/**
 * @typedef {object} Theme on one day or in one hour
 * @property {string} id
 * @property {string} topic
 * @property {string} date
 * @property {string[]} words
 * @property {number} posts
 * @property {number} total
 * @property {number} authors
 * @property {?number} expected_authors
 * @property {boolean} emerging
 * @property {boolean} muted
 * @property {?string} episode
 * @property {{concern: "suicide" | "fear_or_sadness" | "none", signals: Share[], languages: Share[], places: Share[]}} mix
 * @property {?{query: string, caught: number, posts: number, others_caught: number, others: number}} query
 * @property {?Coordination} coordination
 */

/** @type {(query: Query) => Promise<Listing>} */
export const getThemes = (query) => get("themes", query);

/** @type {(id: string, query: Query) => Promise<Detail>} */
export const getTheme = (id, query) => get(`themes/${id}`, query);

/** The id of the theme that an alert's signal stands for, if it does. @param {string} signal */
export const themeIn = (signal) => /^theme\.(t[0-9a-f]{12})$/.exec(signal)?.[1];

/** Those of the data set's last seven days, in every topic. @type {(dataset: string) => Promise<Emerging>} */
export const getEmerging = (dataset) => get("themes/emerging", { dataset });
