import { themeIn } from "../api/themes.js";

/**
 * How signals are named and arranged on the page.
 *
 * @typedef {{id: string, name: string, hint?: string, whole?: boolean}} Signal
 * @typedef {{task: string, title: string, note: string, signals: Signal[]}} Group
 */

/** @import { DataSet } from "../api/types.js" */

/** @type {Group[]} */
export const GROUPS = [
  {
    task: "suicide",
    title: "Suicide-related content",
    note: "Jokes and metaphors are left out.",
    signals: [
      { id: "suicide.related", name: "All suicide-related", hint: "The six categories together", whole: true },
      { id: "suicide.ideation", name: "Ideation or attempts", hint: "The author’s own" },
      { id: "suicide.coping", name: "Coping", hint: "Stories of recovery" },
      { id: "suicide.awareness", name: "Awareness", hint: "Of suicide as an issue" },
      { id: "suicide.prevention", name: "Prevention", hint: "Support and helplines" },
      { id: "suicide.case", name: "Reports of a death" },
      { id: "suicide.other", name: "Other mentions" },
    ],
  },
  {
    task: "reporting",
    title: "How suicide is reported",
    note: "Shares of suicide-related posts. These labels have no validation by people, unless your team has labelled a sample.",
    signals: [
      { id: "reporting.method", name: "Names a method or site" },
      { id: "reporting.sensational", name: "Sensational" },
      { id: "reporting.help", name: "Says where to get help" },
    ],
  },
  {
    task: "emotion",
    title: "Emotion",
    note: "A post may show several emotions, or none.",
    signals: [
      { id: "emotion.sadness", name: "Sadness" },
      { id: "emotion.anger", name: "Anger" },
      { id: "emotion.fear", name: "Fear" },
      { id: "emotion.affection", name: "Affection" },
      { id: "emotion.happiness", name: "Happiness" },
    ],
  },
  {
    task: "toxicity",
    title: "Toxicity",
    note: "A post may be of several kinds.",
    signals: [
      { id: "toxicity.toxic", name: "Toxic" },
      { id: "toxicity.insult", name: "Insult" },
      { id: "toxicity.obscene", name: "Obscene" },
      { id: "toxicity.threat", name: "Threat" },
      { id: "toxicity.identity_attack", name: "Identity attack" },
    ],
  },
  {
    task: "sentiment",
    title: "Sentiment",
    note: "Each post has exactly one.",
    signals: [
      { id: "sentiment.negative", name: "Negative" },
      { id: "sentiment.neutral", name: "Neutral" },
      { id: "sentiment.positive", name: "Positive" },
    ],
  },
];

/** @type {Partial<Record<string, string>>} */
const PREFIXES = { suicide: "Suicide-related", reporting: "Suicide reporting" };

/**
 * What a signal is a share of.
 *
 * @param {string} id
 */
export function baseName(id) {
  const builtIn = GROUPS.find(({ signals }) => signals.some((signal) => signal.id === id));
  return id === "posts" ? "posts" : builtIn?.task === "reporting" ? "suicide-related posts" : "scored posts";
}

/**
 * A name that can stand without its group's heading.
 *
 * @param {string} id
 */
export function signalName(id) {
  for (const { task, signals } of GROUPS) {
    const signal = signals.find((candidate) => candidate.id === id);
    if (signal) {
      return signal.whole ? signal.name : `${PREFIXES[task] ?? capitalized(task)}: ${signal.name.toLowerCase()}`;
    }
  }
  return id === "posts" ? "Post volume" : themeIn(id) ? "An emerging theme" : spelled(id.replace(".", ": "));
}

/**
 * The built-in groups, and one for each of a data set's own signals.
 *
 * @type {(dataSet: DataSet) => Group[]}
 */
export const groupsIn = ({ custom_signals }) => [
  ...GROUPS,
  ...custom_signals.map(({ name, description, labels, ended }) => ({
    task: name,
    title: spelled(name) + (ended ? " (ended)" : ""),
    note: description,
    signals: labels.map((label) => ({ id: `${name}.${label}`, name: spelled(label) })),
  })),
];

/**
 * The groups with only some of their signals, and without those that are then empty.
 *
 * @type {(kept: (id: string) => unknown, groups?: Group[]) => Group[]}
 */
export const groupsOf = (kept, groups = GROUPS) =>
  groups.map((group) => ({ ...group, signals: group.signals.filter(({ id }) => kept(id)) })).filter(({ signals }) => signals.length > 0);

/**
 * The name of a signal's colour.
 *
 * @param {string} id
 */
export const hueOf = (id) => (id === "posts" || GROUPS.some(({ task }) => task === taskOf(id)) ? taskOf(id) : "custom");

/** @param {string} id */
export const taskOf = (id) => id.split(".")[0];

/** @param {string} id */
export const spelled = (id) => capitalized(id.replaceAll("_", " "));

/** @param {string} topic */
export const topicName = (topic) => (topic === "all" ? "All posts" : topic);

/** @param {string} word */
export const capitalized = (word) => word.charAt(0).toUpperCase() + word.slice(1);
