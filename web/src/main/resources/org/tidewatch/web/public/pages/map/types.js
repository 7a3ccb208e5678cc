/**
 * @typedef {{code: string, name: string, own: boolean}} Place
 * @typedef {"share" | "count" | "ratio"} Measure
 * @typedef {Record<string, number[][]>} Outlines
 * @typedef {{count: number, total: number, posts: number, unscored: number, sample?: import("../../js/api/types.js").Sampled, share: ?number, smoothed_share: ?number, expected: ?number, ratio: ?number, smoothed_ratio: ?number}} Figure
 * @typedef {{start: string, coverage: number, open: boolean, provisional: boolean, posts: ?number, placed: ?number, around: ?Figure, figures: Partial<Record<string, Figure>>}} Frame
 */

/**
 * @typedef {object} MapView
 * @property {string} topic
 * @property {string} signal
 * @property {("place" | "origin")[]} kinds
 * @property {"place" | "origin"} kind
 * @property {Place} area
 * @property {Place[]} countries
 * @property {Place[]} places
 * @property {"day" | "week"} grain
 * @property {"place" | "topic"} share_of
 * @property {number} least
 * @property {Frame[]} frames
 */

export {};
