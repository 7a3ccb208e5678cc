import { hasCorrection, stepsOf } from "../../js/charts/scene.js";
import { spark } from "../../js/charts/spark.js";
import { linkToPage } from "../../js/shell/route.js";
import { box, html, small } from "../../js/ui/dom.js";
import { badge } from "../../js/ui/notice.js";
import { isTooFew, omittedText, partOf, sampleText } from "../../js/words/bases.js";
import { baseName, groupsIn, groupsOf, hueOf } from "../../js/words/catalog.js";
import { count, counted, dayAndMonth, share } from "../../js/words/format.js";
import { DIRECTIONS, intervalText, rateText } from "../../js/words/rates.js";

/** @import { Base } from "../../js/api/types.js" */
/** @import { Step } from "../../js/charts/scene.js" */
/** @import { Html } from "../../js/ui/dom.js" */
/** @import { Signal } from "../../js/words/catalog.js" */
/** @import { Picture } from "./picture.js" */

/** @param {Picture} picture */
export function tileGroups(picture) {
  const scored = groupsOf((id) => picture.series.points.some((point) => point.signals[id]?.total), groupsIn(picture.dataSet));
  const posted = picture.series.points.some((point) => point.signals.posts?.count);
  const volume = { id: "posts", name: "Posts per day", hint: "Without reposts", whole: true };
  const sections = scored.filter(({ task }) => !picture.hidden.includes(task)).map(({ task, title, note, signals }) => {
    const tiles = signals.map((signal) => tile(signal, picture));
    return { task, title, note, tiles };
  });
  sections.push({ task: "posts", title: "Volume", note: scored.length > 0 || !posted ? "" : "The model scored none of these posts.", tiles: [tile(volume, picture)] });
  return sections.map(({ task, title, note, tiles }) =>
    html`<section class="group hue-${hueOf(task)}">${box("row", html`<h2>${title}</h2>`, small(note))}${box("tiles", ...tiles)}</section>`,
  );
}

/** @type {(signal: Signal, picture: Picture) => Html} */
function tile({ id, name, hint, whole }, { subject, series, week, alerts }) {
  const fetched = { subject: { ...subject, signal: id }, series: seenBy(id, series), bands: [], alerts: alerts.filter((alert) => alert.signal === id) };
  const figure = week.signals[id];
  const steps = stepsOf(fetched, id === "posts" ? "posts" : "share", Boolean(figure?.rate.corrected) && hasCorrection(fetched));
  const { comparison } = figure ?? {};
  const alerted = fetched.alerts.some(({ date }) => week.from && date >= week.from);
  const standing = figure?.rate.corrected ? `corrected, ${intervalText(figure.rate)}` : "uncorrected";
  const few = figure && id !== "posts" && isTooFew(figure.base.total ?? 0);
  const usual = comparison ? `Usually ${rateText(comparison.usual, id)} (${counted(comparison.weeks, "weeks")})` : "No usual level yet";
  const basis = figure ? briefBase(id, figure.base) : week.days > 0 && `No ${baseName(id)}`;
  const lineless = !few && steps.some((step) => step.few) && steps.every((step) => step.value === null);
  return html`<a class=${whole ? "tile whole" : "tile"} href=${linkToPage("explore", fetched.subject)} title=${hint} data-signal=${id}>
    <div class="row apart"><h3>${name}</h3>${alerted && badge("failure", "Alert")}</div>
    <div class="value"><strong>${figure && !few ? rateText(figure.rate, id) : "–"}</strong>${figure && id !== "posts" && small(few ? "too few for a share" : standing)}</div>
    ${basis && html`<small class="base">${figure?.rate.corrected && "Model: "}${basis}</small>`}
    <div class="change">${comparison && comparison.direction !== "similar" && html`<b>${DIRECTIONS[comparison.direction]}</b>`}${!few && small(usual)}</div>
    ${lineless ? small("Too few posts a day for a line") : spark(steps)}
    <div class="row apart">${small(soFar(steps.at(-1), id))}${whole && id !== "posts" && small(highestOf(steps, id))}</div>
  </a>`;
}

/** @type {(signal: string, base: Base) => string} */
function briefBase(signal, base) {
  const all = signal === "posts" ? `${count(base.count)} in all` : partOf(signal, base.count, base.total ?? 0).replace(/ posts?$/, "");
  return [all, omittedText(signal, base)].filter(Boolean).join("; ");
}

/**
 * A signal of the user's own may have begun or changed where the others did not.
 *
 * @type {(signal: string, series: Picture["series"]) => Picture["series"]}
 */
function seenBy(signal, series) {
  /** @type {string | undefined} */
  let last;
  const points = series.points.map((point) => {
    const { version, coverage = 1 } = point.signals[signal] ?? {};
    if (!version) {
      return point;
    }
    const changed = last !== undefined && last !== version;
    last = version;
    return { ...point, coverage, version, new_version: changed, status: coverage < point.coverage ? "partial" : point.status };
  });
  return { ...series, points };
}

/**
 * Today's figure is a count, as the share of a day's first few posts means little.
 *
 * @type {(step: Step | undefined, signal: string) => string}
 */
function soFar(step, signal) {
  const value = step?.point.provisional && step.point.signals[signal];
  return value ? `Today so far: ${counted(value.count, "posts")}` : "";
}

/**
 * Gives the line its scale.
 *
 * @type {(steps: Step[], signal: string) => string}
 */
function highestOf(steps, signal) {
  const [top] = steps.filter((step) => step.value && !step.tentative).sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
  const value = top?.point.signals[signal];
  return value ? `Highest: ${share(top.value ?? 0)} on ${dayAndMonth(top.point.start)} (${[partOf(signal, value.count, value.total ?? 0), value.sample && sampleText(value.sample)].filter(Boolean).join("; ")})` : "";
}
