/**
 * @typedef {{signal: string, score: number, counted: boolean, fit: number, read: number, weights: number[]}} Attribution
 * @typedef {{text: string, word: ?number}} Piece
 * @typedef {{language: string, pieces: Piece[], words: string[], copies: number, leading: string[], signals: Attribution[]}} Explained
 */

export {};
