// What a share rests on, in words, and the rules for showing one.

import { baseName } from "./catalog.js";
import { count, counted, share as shareText } from "./format.js";

/** @import { Base, Sampled, Value } from "../api/types.js" */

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

/** As in "a sample of 300 in 30,000 posts, 95% interval 11.3% to 19.4%". @param {Sampled} sample */
export const sampleText = ({ drawn, posts, low, high }) =>
  `a sample of ${count(drawn)} in ${counted(posts, "posts")}${low === null || high === null ? "" : `, 95% interval ${shareText(low)} to ${shareText(high)}`}`;

/**
 * The posts that a figure lacks: those outside its sample, and unscored ones. Empty for a full count.
 *
 * @type {(signal: string, base: Pick<Base, "posts" | "unscored" | "sample">) => string}
 */
export const omittedText = (signal, base) => [signal !== "posts" && base.sample && sampleText(base.sample), unscoredText(signal, base)].filter(Boolean).join("; ");

/** Empty unless there are enough to matter. @type {(signal: string, base: Pick<Base, "posts" | "unscored" | "sample">) => string} */
export function unscoredText(signal, { posts, unscored, sample }) {
  if (!isNotable(unscored, posts)) {
    return "";
  }
  return signal === "posts" ? `${count(posts - unscored)} of ${count(posts)}${sample ? " in the sample" : ""} scored` : `${counted(unscored, "posts")} unscored`;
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
  return [share, omittedText(signal, base)].filter(Boolean).join("; ");
}

/** The base of one bucket of a chart. @type {(value: Value) => Base} */
export const baseOf = ({ count: part, total, posts, unscored, sample }) => ({ count: part, total, posts: posts ?? 0, unscored: unscored ?? 0, sample });
