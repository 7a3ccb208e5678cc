import { Chart } from "../../js/charts/chart.js";
import { key, marksIn } from "../../js/charts/key.js";
import { letterOf } from "../../js/charts/reading.js";
import { stepsOf } from "../../js/charts/scene.js";
import { box, fill, html, region, small } from "../../js/ui/dom.js";
import { dateOf } from "../../js/words/format.js";
import { SIGNALS } from "./signals.js";

/** @import { Point, Series } from "../../js/api/types.js" */
/** @import { Line, Scene, Subject } from "../../js/charts/scene.js" */
/** @import { View } from "./types.js" */

const OF_TEXT = { name: "By the post’s own text", letter: "A", hue: "a" };
const WITH_HEADLINES = { name: "With its link’s headline", letter: "B", hue: "b" };

const isShare = (/** @type {string} */ signal) => signal.startsWith("reporting.");

/** A small chart for each signal. */
export function charts() {
  const all = SIGNALS.map((signal) => ({ ...signal, chart: new Chart() }));
  const legend = region("row apart");
  const figures = all.map(({ id, name, chart }) => html`<div><h3>${name}</h3>${small(isShare(id) ? "Share of suicide-related posts" : "Posts, by their own text")}${chart.element}</div>`);
  return {
    element: region("stack", box("multiples", ...figures), legend),

    /** @type {(subject: Subject, series: Series, view: View) => void} */
    show(subject, series, view) {
      const held = view.held?.headlines ? withHeadlines(series, view) : undefined;
      const scenes = all.map(({ id }) => sceneOf({ ...subject, signal: id }, series, held));
      all.forEach(({ chart }, i) => chart.show(scenes[i]));
      fill(legend, box("row", ...scenes[0].lines.map((line) => html`<span>${letterOf(line)} ${line.name}</span>`)), key(marksIn(scenes)));
    },
    close: () => all.forEach(({ chart }) => chart.close()),
  };
}

/** @type {(subject: Subject, series: Series, held?: Series) => Scene} */
function sceneOf(subject, series, held) {
  const unit = isShare(subject.signal) ? "share" : "posts";
  /** @type {(look: typeof OF_TEXT, of: Series) => Line} */
  const line = (look, of) => ({ ...look, subject, corrected: false, steps: stepsOf({ subject, series: of, alerts: [], bands: [] }, unit, false, series.points) });
  return { unit, grain: series.grain, notes: [], lines: [line(OF_TEXT, series), ...(held && unit === "share" ? [line(WITH_HEADLINES, held)] : [])] };
}

/** The same buckets, with the figures of the held posts. @type {(series: Series, view: View) => Series} */
function withHeadlines(series, { periods }) {
  const byDate = new Map(periods.map((period) => [period.date, period]));
  /** @type {(point: Point) => Point} */
  const replaced = (point) => {
    const { with_headlines: figures, held = 0 } = byDate.get(dateOf(point.start)) ?? {};
    if (!figures) {
      return { ...point, signals: {} };
    }
    const values = Object.entries(figures.signals).map(([id, { count }]) => [id, { count, total: figures.total, authors: null, total_authors: null, reposts: 0 }]);
    return { ...point, status: held < 1 ? "partial" : point.status, coverage: Math.min(point.coverage, held), signals: Object.fromEntries(values) };
  };
  return { ...series, points: series.points.map(replaced) };
}
