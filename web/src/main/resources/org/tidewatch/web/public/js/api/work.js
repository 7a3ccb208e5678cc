// Work that the server does in its queue. A route that asks for work answers with a Work, which is followed from here.

import { ApiError, get, send } from "./client.js";

/**
 * @typedef {object} Work
 * @property {number} id
 * @property {string} kind
 * @property {string} title
 * @property {string} requested_by
 * @property {string} submitted
 * @property {"waiting" | "running" | "cancelling" | "done" | "failed" | "cancelled"} state
 * @property {boolean} in_charge whether this user may read its result and cancel it
 * @property {string | null} dataset
 * @property {number} done
 * @property {number | null} total
 * @property {string[]} notices
 * @property {string | null} error
 * @property {string | null} setting the one to change, if the error names one
 */

const FIRST_PAUSE_MILLIS = 100;
const LONGEST_PAUSE_MILLIS = 1000;

/** Work that failed or was cancelled. The message is fit to show. */
export class WorkError extends Error {
  /** @param {Work} work */
  constructor(work) {
    super(work.error ?? "The work was cancelled.");
    this.work = work;
  }
}

/** @param {Work} work */
export const hasEnded = (work) => ["done", "failed", "cancelled"].includes(work.state);

/** @type {(work: Work) => Promise<Work>} */
export const cancel = (work) => send("POST", `work/${work.id}/cancel`);

/** @type {(work: Work) => Promise<any>} */
export const resultOf = (work) => get(`work/${work.id}/result`);

/** Waits for the result, as `awaitEnd` does for the end. @type {(...parameters: Parameters<typeof awaitEnd>) => Promise<any>} */
export const follow = async (work, onChange, signal) => resultOf(await awaitEnd(work, onChange, signal));

/**
 * Waits until the work is done, also while Tidewatch restarts. It throws a WorkError if it ends otherwise.
 *
 * @param {Work} work
 * @param {(work: Work) => void} [onChange] called at once, and at every look
 * @param {AbortSignal} [signal] ends the waiting, and not the work
 */
export async function awaitEnd(work, onChange, signal) {
  onChange?.(work);
  for (let pause = FIRST_PAUSE_MILLIS; !hasEnded(work); pause = Math.min(pause * 1.5, LONGEST_PAUSE_MILLIS)) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    signal?.throwIfAborted();
    work = await get(`work/${work.id}`).catch((error) => (error instanceof ApiError && (error.status === 0 || error.status > 500) ? work : Promise.reject(error)));
    signal?.throwIfAborted();
    onChange?.(work);
  }
  if (work.state !== "done") {
    throw new WorkError(work);
  }
  return work;
}
