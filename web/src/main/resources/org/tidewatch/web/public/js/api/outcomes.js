// Series from outside, such as helpline calls.

import { get } from "./client.js";

/**
 * @typedef {{id: number, name: string, file: string, percent: boolean, period: string, first_day: string, last_day: string,
 *   periods: number, author: string, added: string}} About
 * @typedef {{first_day: string, last_day: string, value: number, base: number}} Period
 * @typedef {About & {values: Period[]}} Outcome
 */

/** @type {() => Promise<About[]>} */
export const listOutcomes = async () => (await get("outcomes")).outcomes;

/** @type {{version: string, outcome: Outcome} | undefined} */
let last;

/**
 * A live chart asks every second, so the values are fetched again only when they have been replaced.
 *
 * @type {(about: About) => Promise<Outcome>}
 */
export async function getOutcome({ id, added }) {
  const version = `${id} ${added}`;
  if (last?.version !== version) {
    last = { version, outcome: await get(`outcomes/${id}`) };
  }
  return last.outcome;
}
