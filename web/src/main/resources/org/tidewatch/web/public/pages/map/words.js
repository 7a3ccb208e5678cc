// The map's figures in words. The tooltip and the table both use these.

import { isTooFew, omittedText, partOf } from "../../js/words/bases.js";
import { signalName, topicName } from "../../js/words/catalog.js";
import { count, counted, share } from "../../js/words/format.js";
import { RELATIONS } from "../../js/words/places.js";

/** @import { Figure, Frame, MapView, Measure } from "./types.js" */

/** @type {(figure: Figure, view: MapView) => string} */
export function baseOf(figure, { signal, share_of }) {
  const ofPlace = signal === "posts" && share_of === "place";
  const part = ofPlace ? `${count(figure.count)} of its ${counted(figure.total, "posts")}` : partOf(signal, figure.count, figure.total);
  return [figure.total > 0 && part, signal !== "posts" && omittedText(signal, figure)].filter(Boolean).join("; ");
}

/** @param {?number} value */
export const shareText = (value) => (value === null ? "–" : share(value));

/** @param {?number} value */
export const ratioText = (value) => (value === null ? "–" : `${value < 10 ? value.toFixed(1) : count(value)}×`);

/** Posts that no model read give no count, rather than zero. @type {(figure: Figure, view: MapView) => string} */
export const countText = (figure, { signal }) => {
  if (signal === "posts") {
    return count(figure.count);
  }
  return figure.unscored === figure.posts && (figure.unscored > 0 || figure.sample) ? "Not scored" : `${count(figure.count)}${figure.sample ? " in the sample" : ""}`;
};

/** @param {Frame} frame */
export const absence = ({ coverage }) => (coverage > 0 ? "Withheld" : "Not collected");

/** @type {(view: MapView, measure: Measure) => string} */
export function subtitle({ signal, topic, kind, share_of }, measure) {
  const base = share_of === "topic" ? "Each place’s share of these posts" : signal === "posts" ? "The topic’s share of each place’s posts" : "Share in each place";
  const what = { share: base, count: "Number of posts", ratio: "Observed against expected" }[measure];
  return [topicName(topic), kind === "origin" ? "By where posts come from" : "By the places that posts name", what].join(" · ");
}

/** @param {MapView} view */
export const title = ({ signal, area }) => `${signalName(signal)}, ${area.code === "world" ? "by country" : `by region of ${area.name}`}`;

/** @type {(view: MapView, measure: Measure) => boolean} */
export const isSmoothed = ({ share_of }, measure) => measure === "ratio" || (measure === "share" && share_of === "place");

/** @type {(view: MapView, measure: Measure) => string} */
export const method = (view, measure) =>
  [
    isSmoothed(view, measure) &&
      `Colours are smoothed: a place with few posts is drawn towards ${measure === "ratio" ? "what was expected" : "the share of the whole area"} (empirical Bayes), so that chance does not take the strongest colour. The table has the plain figures too.`,
    !isSmoothed(view, measure) && "These figures largely follow how many people live and post in a place.",
    measure === "ratio" && "Each place is forecast from its earlier days and the day’s total. A strong colour is not an alert.",
    view.kind === "place" && "A post may name several places, and need not come from them.",
    view.signal !== "posts" && "The scores are uncorrected.",
  ]
    .filter(Boolean)
    .join(" ");

/** What is known of the posts as a whole. @type {(view: MapView, frame: Frame) => [name: string, value: string, remark: string][]} */
export function factsOf({ kind, area }, { posts, placed, around }) {
  if (posts === null || placed === null) {
    return [];
  }
  /** @type {(name: string, part: number) => [string, string, string]} */
  const fact = (name, part) => [name, isTooFew(posts) ? count(part) : share(part / posts), `${count(part)} of ${counted(posts, "posts")}`];
  const inArea = `Posts ${RELATIONS[kind]} ${area.name}`;
  return [
    fact(kind === "origin" ? "Posts with a known origin" : "Posts that name a place", placed),
    ...(area.code === "world" ? [] : [around ? fact(inArea, around.posts) : /** @type {[string, string, string]} */ ([inArea, "Withheld", ""])]),
  ];
}
