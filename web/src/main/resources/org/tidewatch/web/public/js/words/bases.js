// What a share rests on, in words, and the rules for showing one.

import { baseName } from "./catalog.js";
import { count, counted } from "./format.js";

/** @import { Base, Value } from "../api/types.js" */

/** The server's, which arrive before any page is shown. Until then no share is trusted. */
const rules = { least_base: Infinity, notable_unscored: 0 };

/** @param {typeof rules} served */
export const adoptShareRules = (served) => Object.assign(rules, served);

/** Whether a share of so many posts or authors is left undrawn. @param {number} base */
export const isTooFew = (base) => base < rules.least_base;

export const tooFewText = () => `A share needs at least ${rules.least_base} posts`;

/** @type {(unscored: number, posts: number) => boolean} */
export const isNotable = (unscored, posts) => unscored > 0 && unscored >= rules.notable_unscored * posts;

/** As in "45 of 300 scored posts". @type {(signal: string, part: number, total: number) => string} */
export const partOf = (signal, part, total) => `${count(part)} of ${signal === "posts" ? "all " : ""}${counted(total, baseName(signal))}`;

/** As in "1,900 to 2,600 scored posts". @type {(signal: string, totals: number[]) => string} */
export function rangeOfBases(signal, totals) {
  const sorted = totals.toSorted((a, b) => a - b);
  const [least, most] = [sorted[0], sorted[sorted.length - 1]];
  return `${least < most ? `${count(least)} to ` : ""}${counted(most, baseName(signal))}`;
}

/** Empty unless there are enough to matter. @type {(signal: string, base: Pick<Base, "posts" | "unscored">) => string} */
export function unscoredText(signal, { posts, unscored }) {
  if (!isNotable(unscored, posts)) {
    return "";
  }
  return signal === "posts" ? `${count(posts - unscored)} of ${count(posts)} scored` : `${counted(unscored, "posts")} unscored`;
}

/**
 * As in "45 of 300 scored posts; 70 posts unscored". Empty where it would only repeat a volume.
 *
 * @type {(signal: string, base: ?Base) => string}
 */
export function baseText(signal, base) {
  if (!base) {
    return "";
  }
  const { count: part, total } = base;
  const share = total !== null && !(signal === "posts" && total === part) && partOf(signal, part, total);
  return [share, unscoredText(signal, base)].filter(Boolean).join("; ");
}

/** The base of one bucket of a chart. @type {(value: Value) => Base} */
export const baseOf = ({ count: part, total, posts, unscored }) => ({ count: part, total, posts: posts ?? 0, unscored: unscored ?? 0 });
