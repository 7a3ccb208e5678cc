// The bulletin's sentences. They follow WHO's "Preventing suicide: a resource for media professionals" (2023): they
// speak of posts and never of deaths or risk, give no cause, method, site or person, use no dramatic word, and say
// where to find help.

import { isNotable } from "../../js/words/bases.js";
import { count, dateRange, percent, share } from "../../js/words/format.js";
import { intervalText, rateText } from "../../js/words/rates.js";
import { postsIn } from "../../js/words/places.js";

/** @import { Bulletin, Figure, Issue, Period } from "./types.js" */

export const HELP =
  "If you are struggling or thinking about suicide, you can talk to someone now, and support helps. Find a free helpline in your country at findahelpline.com. If a life is in danger, call your local emergency number.";

export const FOR_REPORTERS =
  "These figures count posts. They are not counts of deaths, attempts or people at risk, and they show no cause. Please keep them out of headlines, avoid dramatic language, describe no method or place, and include where to find help. Suicide has many causes, and it can be prevented.";

const LIST = new Intl.ListFormat("en-GB");

/** Signals as they are named in a sentence. An emotion is its own label. @type {Partial<Record<string, string>>} */
const PHRASES = {
  posts: "the number of posts",
  "suicide.related": "posts that mention suicide",
  "suicide.ideation": "posts about suicidal thoughts or attempts",
  "suicide.coping": "stories of coping",
  "suicide.awareness": "posts that raise awareness of suicide",
  "suicide.prevention": "posts about suicide prevention",
  "suicide.case": "posts that report a death by suicide",
  "suicide.other": "other mentions of suicide",
  "reporting.help": "posts about suicide that say where to get help",
  "toxicity.toxic": "toxic posts",
  "toxicity.insult": "insults",
  "toxicity.obscene": "obscenity",
  "toxicity.threat": "threats",
  "toxicity.identity_attack": "identity attacks",
  "sentiment.negative": "negative posts",
  "sentiment.neutral": "neutral posts",
  "sentiment.positive": "positive posts",
};

/** @param {string[]} signals */
const namesOf = (signals) => LIST.format(signals.map((signal) => PHRASES[signal] ?? signal.split(".")[1]));

/** That of a corrected rate, or else of a share in a sample. @param {Figure} figure */
export const rangeText = ({ rate, interval }) => (rate && intervalText(rate)) || (interval ? `${share(interval.low)} to ${share(interval.high)}` : "");

/** @param {Issue} issue */
export const ownWeek = ({ weeks }) => weeks[weeks.length - 1];

/** @param {number} coverage */
export const collected = (coverage) => percent(Math.floor(coverage * 1000) / 1000);

/** @param {Issue} issue */
export function keyPoints(issue) {
  const { signals, coverage, seeded } = ownWeek(issue);
  const posts = signals.posts?.count;
  const moved = (/** @type {string} */ direction) => Object.keys(issue.comparisons).filter((signal) => signal !== "suicide.related" && issue.comparisons[signal]?.direction === direction);
  const [higher, lower] = [moved("higher"), moved("lower")];
  const alerts = issue.episodes.filter(({ verdict }) => verdict !== "false").length;
  const compared = Object.keys(issue.comparisons).length > 0;
  return [
    `${posts ? `About ${count(posts)} posts were counted` : "There were too few posts to report on"}, and ${coverage < 1 ? `${collected(coverage)} of the week` : "the whole week"} was collected.`,
    seeded && "This week was counted from an archive of the source, and not collected live.",
    scoredPoint(issue),
    suicidePoint(issue),
    helpPoint(issue),
    higher.length > 0 && `Higher than in recent weeks: ${namesOf(higher)}.`,
    lower.length > 0 && `Lower than in recent weeks: ${namesOf(lower)}.`,
    compared && `Over the week, ${higher.length + lower.length > 0 ? "the other" : "all"} measures that could be compared were similar to recent weeks.`,
    alerts > 0 && `Single days or hours raised ${alerts === 1 ? "one alert" : `${alerts} alerts`}: see “Days that stood out”.`,
    Boolean(posts) && !compared && "This week is not compared with earlier ones: that needs it and four others to be well collected, with the same model and query.",
  ].filter((point) => typeof point === "string");
}

/**
 * It repeats rounded figures that are published anyway, and names neither their difference nor a language.
 *
 * @param {Issue} issue
 */
function scoredPoint(issue) {
  const { posts, ...others } = ownWeek(issue).signals;
  const totals = Object.values(others).map((figure) => figure?.total ?? 0);
  if (!posts?.count || totals.length === 0) {
    return false;
  }
  const scored = Math.max(...totals);
  if (scored === 0) {
    return "Too few of them were scored to give any share.";
  }
  if (ownWeek(issue).sampled) {
    return `A random sample of them was scored, about ${count(scored)}. Every other figure is counted in that sample.`;
  }
  return isNotable(posts.count - scored, posts.count) && `About ${count(scored)} of them were scored. The shares say nothing of the rest.`;
}

/** @param {Issue} issue */
function suicidePoint(issue) {
  const signal = "suicide.related";
  const figure = ownWeek(issue).signals[signal];
  const comparison = issue.comparisons[signal];
  if (!figure?.rate) {
    return Boolean(figure?.total) && "The figures for posts about suicide are withheld, because they are small.";
  }
  const standing = figure.rate.corrected ? `corrected; 95% interval ${intervalText(figure.rate)}` : `uncorrected${figure.interval ? `; 95% interval ${rangeText(figure)}` : ""}`;
  const relation = comparison && { higher: "higher than in", lower: "lower than in", similar: "similar to" }[comparison.direction];
  return (
    `Posts that mention suicide in any way, including prevention and recovery, made up ${rateText(figure.rate, signal)} of about ${count(figure.total ?? 0)} scored posts` +
    ` (${standing})${relation ? `, ${relation} recent weeks` : ""}.`
  );
}

/** @param {Issue} issue */
function helpPoint(issue) {
  const signal = "reporting.help";
  const figure = ownWeek(issue).signals[signal];
  if (!figure?.rate) {
    return false;
  }
  const standing = figure.rate.corrected ? `corrected; 95% interval ${intervalText(figure.rate)}` : `uncorrected, and not validated by people${figure.interval ? `; 95% interval ${rangeText(figure)}` : ""}`;
  return `Of about ${count(figure.total ?? 0)} posts that mention suicide, ${rateText(figure.rate, signal)} said where to get help (${standing}).`;
}

/** @param {boolean} corrected */
export const reportingNote = (corrected) =>
  `Only a post’s own text is read, and not a page that it links to. ${corrected ? "The team has checked this label on a sample." : "This label has no validation by people."}`;

/**
 * That there was no alert says nothing of days that were not checked.
 *
 * @param {Issue} issue
 */
export function alertsRemark({ episodes, judged_days: days }) {
  const unchecked = `${days === 0 ? "None" : `Only ${days}`} of the seven days could be checked: that needs a well-collected day and enough earlier ones.`;
  return [episodes.length === 0 && days > 0 && "No alert was raised in the published measures.", days < 7 && unchecked].filter(Boolean).join(" ");
}

/** @param {Period} period */
export function periodText({ from, to, signals, local, where, verdict }) {
  const among = where.length > 0 ? ` in ${postsIn(where)}` : local ? " in some places only" : "";
  const review = { real: "The team reviewed this and found a real change in posting.", false: "The team reviewed this and found a false alarm.", open: "The team has not yet concluded its review." }[verdict ?? "open"];
  return [dateRange(from, to), ` Above the expected range${among}: ${namesOf(signals)}. ${review}`];
}

/** @type {(bulletin: Bulletin, issue: Issue, origin: {sources: string[], filtered: boolean, timeline: boolean, zone: string}) => [title: string, text: string][]} */
export function methods({ least, rounding }, issue, { sources, filtered, timeline, zone }) {
  const rates = Object.entries(ownWeek(issue).signals).flatMap(([signal, figure]) => (signal !== "posts" && figure?.rate ? [figure.rate] : []));
  const { sampled } = ownWeek(issue);
  const unchecked = Object.entries(ownWeek(issue).signals).some(([signal, figure]) => /^(suicide|reporting)\./.test(signal) && figure?.rate && !figure.rate.corrected);
  const validation = unchecked ? " The uncorrected figures on suicide and its reporting have no validation by people on these posts." : "";
  const correction = rates.some((rate) => rate.corrected)
    ? `Rates ${sampled ? "marked with *" : "with an interval"} are corrected for its errors, from posts that the team labelled; the others are uncorrected.`
    : "Its rates are uncorrected: they include its errors, so changes in them are more trustworthy than their level.";
  return [
    [
      "Data",
      `${issue.query ? `Posts that match ${issue.query}` : "All posts"} from ${LIST.format(sources)}${filtered ? ", which delivers only a filtered part of its platform" : ""}, Monday to Sunday in ${zone}. ${timeline ? "Replies and reposts" : "Reposts"} are left out. People who post are not a sample of the public.`,
    ],
    ...(rates.length > 0 ? [/** @type {[string, string]} */ (["Classification", `A language model (${issue.model.slice(0, 24)}) scored each post${sampled ? " of a random sample" : ""} in a language that it covers. ${correction}${validation}`])] : []),
    [
      "Comparison",
      `“Usual” is the median of up to twelve earlier weeks that were at least 90% collected, with the same model and query. A week is higher or lower when it lies well outside their variation. Days and hours above the expected range were found by the ${issue.method.replace("_", " ").replace(/^ears c/, "EARS C")} method.`,
    ],
    [
      "Small counts",
      `A count from fewer than ${least} people is withheld, zero included, as is any figure that would give it away. Totals include the withheld categories. Counts are rounded to the nearest ${rounding}, and rates are worked out from the rounded counts. Only the share of all posts that mention suicide is exact.`,
    ],
  ];
}
