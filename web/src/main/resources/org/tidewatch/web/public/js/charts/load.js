import { get } from "../api/client.js";
import { getSeries } from "../api/series.js";

/** @import { Fetched, Subject, Unit } from "./scene.js" */

/**
 * One signal's values, with what detection expected of them.
 *
 * @param {string} dataset
 * @param {Subject} subject
 * @param {{grain: string, unit: Unit, from?: string, to?: string, figures?: "all"}} view
 * @returns {Promise<Fetched>}
 */
export async function load(dataset, subject, { grain, unit, from, to, figures }) {
  const query = { dataset, ...subject, grain, from, to };
  const [series, expected] = await Promise.all([getSeries({ ...query, figures }), get("expected", { ...query, unit: unit === "authors" ? unit : "posts" })]);
  return { subject, series, ...expected };
}
