import { get } from "../../js/api/client.js";
import { getSeries } from "../../js/api/series.js";
import { getEmerging } from "../../js/api/themes.js";
import { plusDays } from "../../js/words/format.js";
import { sliceNames } from "../../js/words/slices.js";

/** @import { Alert, Base, Comparison, DataSet, Episode, Rate, Series, Slice } from "../../js/api/types.js" */
/** @import { Theme } from "../../js/api/themes.js" */
/** @import { Subject } from "../../js/charts/scene.js" */

/**
 * @typedef {object} Week the last seven finished days
 * @property {?string} from
 * @property {?string} to
 * @property {number} days how many of them count
 * @property {Partial<Record<string, {count: number, base: Base, rate: Rate, comparison: ?Comparison}>>} signals
 * @property {Record<string, number>} warming_up
 * @property {number} provisional_days
 * @property {{source: string, state: string, text: string}[]} history
 * @property {boolean} detection_behind
 * @property {?Scoring} scoring
 * @property {{from: string, to: string, status: "missing" | "partial"}[]} gaps
 */

/** @typedef {{from: string, to: string, posts: number, unscored: number, languages: Record<string, number>, sound: boolean, sample?: import("../../js/api/types.js").Sampled}} Scoring */

/** @typedef {{dataSet: DataSet, subject: Subject, series: Series, week: Week, alerts: (Alert & {signal: string})[], episodes: Episode[], hidden: string[], emerging: Theme[]}} Picture */

export const DAYS_DRAWN = 56;

/**
 * All that the Overview shows of one topic. The episodes and themes are those of every topic.
 *
 * @type {(dataSet: DataSet, subject: Subject) => Promise<Picture>}
 */
export async function loadPicture(dataSet, subject) {
  const { id: dataset, first_day, last_day } = dataSet;
  const { topic, source, language } = subject;
  const named = { ...subject, signal: undefined };
  const from = [plusDays(last_day ?? "", 1 - DAYS_DRAWN), first_day].sort()[1];
  const [series, week, { alerts }, { episodes }, { hidden }, emerging] = await Promise.all([
    getSeries({ dataset, ...named, from }),
    get("overview", { dataset, ...named }),
    get("alerts", { dataset, topic, source, language, from }),
    get("episodes", { dataset }),
    get("overview/tasks", { dataset }),
    getEmerging(dataset),
  ]);
  const isOwn = (/** @type {Slice} */ alert) => sliceNames(alert, dataSet).join("\n") === sliceNames(subject, dataSet).join("\n");
  return { dataSet, subject, series, week, episodes, hidden, emerging: emerging.themes, alerts: alerts.filter(isOwn) };
}
