// The shapes of the API's answers that several pages read.

/**
 * @typedef {"hour" | "day" | "week"} Grain
 * @typedef {{id: string, query: string, zone: string, model: string}} Version
 * @typedef {{outcome: string, meaning: string, inputs: number}} Account
 * @typedef {{count: number, total: ?number, authors: ?number, total_authors: ?number, reposts: number, corrected?: Corrected,
 *   coverage?: number, version?: string, unscored?: ?number, posts?: ?number, sample?: ?Sampled,
 *   share?: ?number, share_low?: ?number, share_high?: ?number, mean_score?: ?number}} Value
 * @typedef {{drawn: number, posts: number, low: ?number, high: ?number}} Sampled
 * @typedef {{count: number, total: ?number, posts: number, unscored: number, sample?: ?Sampled}} Base
 * @typedef {{rate: number, low: number, high: number, at_least: boolean, sample: ?number, sampled: boolean, label_table?: number}} Corrected
 * @typedef {{status: "corrected" | "at_least" | "uncorrected", reason: string, sample: ?number, label_table?: number}} Correction
 * @typedef {"whole" | "timeline" | "filtered" | "topics"} Reach
 * @typedef {{source: string, language: string, split: string, dimensions?: Record<string, string>}} Slice
 * @typedef {{name: string, label: string, whole: string, values: string[], names: Partial<Record<string, string>>, languages: Record<string, string[]>}} Dimension
 * @typedef {{name: string, reach: Reach, ended: boolean, languages: string[], topics: string[]}} Source
 * @typedef {Slice & {topic: string, grain: Grain, from: ?string, to: ?string, points: Point[], corrections: Partial<Record<string, Correction>>}} Series
 * @typedef {{start: string, version: string, total: ?number, expected: number, low: number, high: number}} Band
 * @typedef {{start: string, date: string, grain: Grain, unit: string, observed: number, expected: number, episode: string}} Alert
 * @typedef {{id: number, date: string, topic: ?string, text: string, author: string}} Note
 * @typedef {{value: number, corrected: ?Corrected}} Rate
 * @typedef {{usual: Rate, weeks: number, direction: "lower" | "similar" | "higher"}} Comparison
 */

/**
 * @typedef {object} DataSet
 * @property {string} id
 * @property {string} name
 * @property {string} kind
 * @property {boolean} synthetic
 * @property {"running" | "done"} state
 * @property {string} zone
 * @property {?string} first_day
 * @property {?string} last_day
 * @property {{name: string, ended: boolean, versions: Version[]}[]} topics
 * @property {Source[]} sources the default first
 * @property {string[]} summed_sources
 * @property {string[]} splits
 * @property {Dimension[]} [dimensions] those whose values come with the posts, the split among them
 * @property {string[]} languages_without_hours
 * @property {{name: string, description: string, exclusive: boolean, labels: string[], ended: boolean}[]} custom_signals
 * @property {Account[]} accounts
 * @property {?number} expected_inputs
 */

/**
 * @typedef {object} Point
 * @property {string} start local time with its offset
 * @property {string} end
 * @property {"complete" | "partial" | "missing" | "withheld"} status
 * @property {"open" | "closed" | "sealed" | null} stage
 * @property {boolean} provisional
 * @property {number} coverage
 * @property {?string} version
 * @property {boolean} new_version
 * @property {boolean} [seeded]
 * @property {Partial<Record<string, Value>>} signals
 */

/**
 * @typedef {object} PeakFigures
 * @property {string} [topic] absent within an explanation
 * @property {string} signal
 * @property {Grain} grain
 * @property {string} from
 * @property {"authors" | "posts"} unit
 * @property {number} observed
 * @property {number} expected
 * @property {number} low
 * @property {number} high
 * @property {boolean} provisional
 * @property {?Base} base
 *
 * @typedef {Slice & PeakFigures} Peak
 */

/** @typedef {{kind: "place" | "origin", code: string, name: string}} Where */

/**
 * @typedef {object} Episode
 * @property {string} id
 * @property {string} topic that of its peak
 * @property {string[]} topics all that have an alert in it
 * @property {"distress" | "death" | "campaign" | "spreading" | "coordinated" | "unclear"} kind
 * @property {string} kind_name
 * @property {string} evidence why it is of this kind
 * @property {"low" | "medium" | "high"} severity
 * @property {string} severity_reason
 * @property {"open" | "closed" | "withdrawn"} state detection's word on it
 * @property {string} opened
 * @property {?string} closed
 * @property {string[]} signals
 * @property {Where[]} where the smallest places that explain it
 * @property {Where[]} places all that have an alert in it
 * @property {Peak} peak
 * @property {{status: "new" | "acknowledged" | "closed", assignee: ?string, verdict: "real" | "false" | null}} triage
 */

/**
 * @typedef {{name: string, reach: Reach, state: string, cause: ?string, seconds_behind: ?number}} SourceStatus
 * @typedef {"source" | "rejects" | "lag" | "disk" | "settings" | "clock" | "recording" | "delivery" | "signal" | "profiles" | "capped"} AlarmKind
 * @typedef {{kind: AlarmKind, source: ?string, cause: string, opened: string, closed: ?string}} Alarm
 * @typedef {{source: string, arrival: string, cause: string, shape: string}} Reject
 */

/**
 * @typedef {object} Collection
 * @property {boolean} running
 * @property {?string} last_tick
 * @property {?number} lag_seconds
 * @property {SourceStatus[]} sources
 * @property {Alarm[]} alarms
 * @property {Reject[]} rejects
 */

export {};
