/** @import { Episode, Peak } from "../../js/api/types.js" */

/**
 * @typedef {{without: "accounts" | "copies" | "link" | "all", removed: number, remaining: number, upper: number, survives: boolean, clear: boolean}} Check
 * @typedef {{copies: number, reposts: number, accounts: ?number, share: number, link: ?string}} Item
 * @typedef {{term: string, authors: number, share: number, total: ?number, usual_share: ?number, usual_total: ?number}} Term
 * @typedef {{signal: string, posts: number, share: number, total: ?number, unscored: ?number, sample?: import("../../js/api/types.js").Sampled, usual_share: ?number, usual_total: ?number}} Category
 * @typedef {{kind: "one_story" | "several_stories" | "repeated" | "separate_posts" | "too_few", read: number, stories: {words: string[], posts: number, authors: number}[]}} RiseThemes
 * @typedef {{time: string, actor: string, action: "acknowledge" | "assign" | "note" | "close" | "reopen" | "tick" | "untick", detail: string}} Step
 * @typedef {{episode: Episode, alerts: Peak[], explanation: Explanation, history: Step[], checklist: {step: string, ticked: ?string, ticked_by: ?string}[]}} Detail
 */

/**
 * @typedef {object} Explanation
 * @property {string[]} summary
 * @property {Peak} peak
 * @property {{state: "complete" | "sampled" | "partial" | "missing", baseline_read: number, authors_known: boolean}} evidence
 * @property {Check[]} checks
 * @property {Item[]} spreading
 * @property {Term[]} words
 * @property {Term[]} hashtags
 * @property {Term[]} links
 * @property {Category[]} mix
 * @property {?RiseThemes} themes
 * @property {?import("../../js/api/themes.js").Coordination} coordination
 */

export {};
