import { groupsOf } from "../../js/words/catalog.js";

const BESIDE = ["suicide.case", "suicide.coping", "suicide.prevention"];

/** The three reporting signals, and then the kinds of post that are shown beside them. */
export const SIGNALS = [(/** @type {string} */ id) => id.startsWith("reporting."), (/** @type {string} */ id) => BESIDE.includes(id)].flatMap((kept) =>
  groupsOf(kept).flatMap(({ signals }) => signals),
);
