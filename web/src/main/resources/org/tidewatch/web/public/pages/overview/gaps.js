// What the Overview's figures lack: days that were not collected, and posts.

import { counted, dateRange, dayNumber } from "../../js/words/format.js";

/** @import { Week } from "./picture.js" */

const MOST_NAMED = 3;

/**
 * As in "9 days are missing: 3 – 11 Nov 2020. ". Empty if there is no gap.
 *
 * @param {Week} week
 */
export function gapsText({ gaps }) {
  const sentence = (/** @type {string} */ status, /** @type {string} */ state) => {
    const runs = gaps.filter((gap) => gap.status === status);
    const days = runs.reduce((sum, { from, to }) => sum + dayNumber(to) - dayNumber(from) + 1, 0);
    const named = runs.slice(-MOST_NAMED).map(({ from, to }) => dateRange(from, to));
    return days > 0 ? `${counted(days, "days")} ${days === 1 ? "is" : "are"} ${state}${runs.length > MOST_NAMED ? ", most recently" : ""}: ${named.join("; ")}. ` : "";
  };
  return sentence("missing", "missing") + sentence("partial", "partly collected");
}

/**
 * Empty unless the last seven days were collected and held no post.
 *
 * @param {Week} week
 */
export const noPostsText = ({ from, to, signals }) => (from && to && signals.posts?.count === 0 ? `None was counted here in ${dateRange(from, to)}. ` : "");
