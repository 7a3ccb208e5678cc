// What the forecasts of a live topic rest on.

import { counted } from "../../js/words/format.js";

/** @import { Picture, Week } from "./picture.js" */

/** @type {(week: Week, topic: string) => number | undefined} */
export const daysToWarmUp = (week, topic) => week.warming_up[`scoring of ${topic}`] ?? week.warming_up[topic];

/** @param {Picture} picture */
export function baselineText({ week, subject }) {
  const daysNeeded = daysToWarmUp(week, subject.topic);
  const young = daysNeeded && week.provisional_days > 0 ? ` This topic's baseline needs ${counted(daysNeeded, "more days")}.` : "";
  return week.history.map(({ text }) => ` ${text}`).join("") + young;
}
