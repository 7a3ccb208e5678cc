// A series is fetched as columns, which keeps years of hours small, and handed on as points.

import { get } from "./client.js";

/** @import { Point, Series, Value } from "./types.js" */

/**
 * @typedef {Omit<Point, "signals" | "provisional"> & {buckets: number, seconds: number}} Run
 * @typedef {{runs: Run[], signals: Record<string, Record<string, unknown[]>>}} Columns
 */

/** @type {(point: {version: ?string}) => boolean} */
const isSeeded = ({ version }) => Boolean(version?.startsWith("seeded_"));

/** @type {(query: import("./client.js").Query) => Promise<Series>} */
export async function getSeries(query) {
  const { columns, ...series } = await get("signals", { ...query, format: "columns" });
  return { ...series, points: pointsOf(columns) };
}

/** @param {Columns} columns */
function pointsOf({ runs, signals }) {
  /** @type {Point[]} */
  const points = [];
  for (const { buckets, seconds, ...run } of runs) {
    // A run keeps one offset, so its local times can be stepped through as if they were UTC.
    const first = Date.parse(`${run.start.slice(0, 19)}Z`);
    const startOf = (/** @type {number} */ i) => new Date(first + i * seconds * 1000).toISOString().slice(0, 19) + run.start.slice(19);
    for (let i = 0, start = run.start; i < buckets; i++) {
      const end = i + 1 < buckets ? startOf(i + 1) : run.end;
      points.push({ ...run, start, end, provisional: run.stage === "open", seeded: isSeeded(run), new_version: run.new_version && i === 0, signals: valuesAt(signals, points.length) });
      start = end;
    }
  }
  return points;
}

/** @type {(signals: Columns["signals"], index: number) => Point["signals"]} */
const valuesAt = (signals, index) =>
  Object.fromEntries(
    Object.entries(signals)
      .filter(([, figures]) => figures.count[index] !== null)
      .map(([signal, figures]) => [signal, /** @type {Value} */ (Object.fromEntries(Object.entries(figures).map(([name, column]) => [name, column[index]])))]),
  );
