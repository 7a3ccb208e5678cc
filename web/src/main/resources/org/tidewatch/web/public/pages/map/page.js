import { get } from "../../js/api/client.js";
import { linkTo, reload } from "../../js/shell/route.js";
import { box, element, fill, html, paragraph, region, small } from "../../js/ui/dom.js";
import { choose, field, offer, segments, select } from "../../js/ui/form.js";
import { facts, pageHeading } from "../../js/ui/layout.js";
import { badge, emptyState } from "../../js/ui/notice.js";
import { seriesPicker, subjectOf } from "../../js/ui/series-picker.js";
import { toolbar } from "../../js/ui/toolbar.js";
import { hueOf } from "../../js/words/catalog.js";
import { bucketName, fullDate, percent } from "../../js/words/format.js";
import { listing } from "./listing.js";
import { picture } from "./picture.js";
import { legend, scaleOf } from "./scale.js";
import { drawingOf, WORLD } from "./shapes.js";
import { factsOf, method, subtitle, title } from "./words.js";

/** @import { Page } from "../../js/shell/pages.js" */
/** @import { Option } from "../../js/ui/form.js" */
/** @import { Scale } from "./scale.js" */
/** @import { Drawing } from "./shapes.js" */
/** @import { Frame, MapView, Measure } from "./types.js" */

/** A live data set changes every second, and the map forecasts every place. */
const FRESH_MILLIS = 20_000;

/** @type {[Measure, string][]} */
const MEASURES = [["share", "Share"], ["count", "Count"], ["ratio", "Against expected"]];

/** @type {(root: HTMLElement) => Page} */
export function open(root) {
  const series = seriesPicker(["signal", "topic", "source"]);
  const area = select("area");
  const kind = segments("Places", "kind", [["origin", "Origin"], ["place", "Named"]]);
  const measures = segments("Show", "measure", MEASURES);
  const grain = segments("By", "grain", [["day", "Day"], ["week", "Week"]]);
  const until = element("input", { type: "date", name: "to", min: "1900-01-01", max: "2999-12-31" });
  const slider = element("input", { type: "range", min: "0", ariaLabel: "Day or week" });
  const map = picture();
  const [caption, summary, under, ends, notes, figures, none] = ["caption", "summary", "", "row apart", "", "stack tight", ""].map((name) => region(name));
  const when = region("row when");
  const period = toolbar("Days or weeks", [grain, field("Up to", until)], (name) => (name === "to" ? { date: "" } : {}));
  const body = region(
    "stack",
    html`<section class="card stack">${box("row apart head", caption, summary)}${map.element}${under}${box("time", box("slider", when, slider, ends), period)}${notes}</section>`,
    html`<section class="card stack"><h2>The figures</h2>${figures}</section>`,
  );
  const menus = toolbar("What the map shows", [field("Area", area), ...series.fields, kind, measures]);
  fill(root, pageHeading("Map", "Where posts come from, and which places they name. The two are never added together."), menus, none, body);

  /** @type {{asked: string, at: number, view: MapView, drawing: Drawing} | undefined} */
  let loaded;
  /** @type {{view: MapView, drawing: Drawing, scale: Scale}} */
  let shown;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let catchUp;

  function showFrame() {
    const { view, scale } = shown;
    const frame = view.frames[slider.valueAsNumber];
    const name = bucketName(frame.start, view.grain);
    slider.ariaValueText = name;
    map.show({ ...shown, frame });
    fill(when, html`<strong>${name}</strong>`, standingOf(frame));
    fill(summary, frame.coverage > 0 && facts(factsOf(view, frame)));
    fill(figures, paragraph(small(name)), ...listing({ ...shown, frame }));
    fill(under, legend(scale, view.least));
  }

  slider.oninput = showFrame;
  // Every step would otherwise be one more press of Back.
  slider.onchange = () => {
    history.replaceState(null, "", linkTo({ date: shown.view.frames[slider.valueAsNumber].start }));
    showFrame();
  };

  /** @type {(query: import("../../js/api/client.js").Query, navigated: boolean) => Promise<{view: MapView, drawing: Drawing}>} */
  async function load(query, navigated) {
    const asked = JSON.stringify(query);
    if (loaded?.asked === asked && Date.now() - loaded.at < FRESH_MILLIS) {
      catchUp ??= navigated ? undefined : setTimeout(reload, FRESH_MILLIS);
      return loaded;
    }
    clearTimeout(catchUp);
    catchUp = undefined;
    /** @type {MapView} */
    const view = await get("map", query);
    const { code } = view.area;
    const drawing = loaded?.view.area.code === code ? loaded.drawing : drawingOf(await get("map/outlines", { area: code }), code);
    loaded = { asked, at: Date.now(), view, drawing };
    return loaded;
  }

  return {
    async show({ dataSet, query, navigated }) {
      const subject = subjectOf({ topic: query.topic, source: query.source, signal: query.signal }, dataSet);
      const { topic, source, signal } = subject;
      const { view, drawing } = await load({ dataset: dataSet.id, topic, source, signal, kind: query.kind, area: query.area, grain: query.grain, to: query.to }, navigated);
      const measure = MEASURES.find(([id]) => id === query.measure)?.[0] ?? "share";
      const countries = new Map([...view.countries, view.area].filter(({ code }) => code !== WORLD).map(({ code, name }) => [code, name]));
      series.show(subject, dataSet);
      offer(area, [[WORLD, "World"], .../** @type {Option[]} */ ([...countries].sort(([, a], [, b]) => a.localeCompare(b, "en")))], view.area.code);
      choose(kind, view.kind);
      choose(measures, measure);
      choose(grain, view.grain);
      if (document.activeElement !== until) {
        until.value = query.to ?? "";
      }
      [body.hidden, none.hidden] = [view.frames.length === 0, view.frames.length > 0];
      if (view.frames.length === 0) {
        fill(none, dataSet.first_day ? emptyState("No places were counted", "These posts were counted without places, or were split by cohorts.") : emptyState("Nothing is counted yet", "The map appears here by itself."));
        return;
      }
      shown = { view, drawing, scale: scaleOf(view, measure) };
      body.className = `stack hue-${signal === "posts" ? "a" : hueOf(signal)}`;
      map.element.hidden = drawing.shapes.length === 0;
      slider.max = String(view.frames.length - 1);
      if (navigated || !slider.matches(":active")) {
        slider.value = String(indexOf(view.frames, query.date));
      }
      fill(caption, view.area.code !== WORLD && html`<a href=${linkTo({ area: WORLD })}>← World</a>`, html`<h2>${title(view)}</h2><p class="muted">${subtitle(view, measure)}</p>`);
      fill(ends, small(fullDate(view.frames[0].start)), small(fullDate(view.frames[view.frames.length - 1].start)));
      fill(notes, paragraph(small(method(view, measure))));
      showFrame();
    },
    close: () => clearTimeout(catchUp),
  };
}

/** The frame that holds a date or, with none, the latest that is over and was well collected. @type {(frames: Frame[], date?: string) => number} */
function indexOf(frames, date) {
  const index = date ? Math.max(0, frames.findLastIndex(({ start }) => start <= date)) : frames.findLastIndex(({ open: isOpen, coverage }) => !isOpen && coverage >= 0.9);
  return index < 0 ? frames.length - 1 : index;
}

/** @param {Frame} frame */
function standingOf({ coverage, open: isOpen, provisional }) {
  if (coverage === 0 || isOpen) {
    return badge("caution", isOpen ? "Not over yet" : "Not collected, or this signal was not scored");
  }
  return coverage < 1 ? badge("caution", `${percent(Math.floor(coverage * 1000) / 1000)} collected`) : provisional && badge("neutral", "Provisional");
}
