import { element, fill, region } from "../ui/dom.js";
import { dateOf, plusDays } from "../words/format.js";
import { columns, createPlot } from "./plot.js";
import { describe } from "./reading.js";
import { bucketsOf } from "./scene.js";
import { selectByTouch } from "./touch.js";

/** @import uPlot from "/uplot/dist/uPlot.esm.js" */
/** @import { Scene } from "./scene.js" */

const TOOLTIP_DISTANCE = 16;

/** A plot that can be read by pointer, touch and arrow keys, and zoomed by dragging. */
export class Chart {
  #area = element("div", { className: "plot", role: "img", tabIndex: 0 });
  #tooltip = element("div", { className: "tooltip", role: "status", hidden: true });
  #resizing = new ResizeObserver(() => this.#plot?.setSize(this.#size()));
  #recolour = () => this.#scene && this.#create(this.#scene);
  #listeners;
  /** @type {Scene | undefined} */
  #scene;
  /** @type {uPlot | undefined} */
  #plot;

  element = region("chart", this.#area, this.#tooltip);

  /** @param {{onZoom?: (days: {from: string, to: string}) => void, onPick?: (date: string) => void}} listeners */
  constructor(listeners = {}) {
    this.#listeners = listeners;
    this.#resizing.observe(this.#area);
    this.#area.onkeydown = (event) => this.#press(event);
    this.#area.onblur = () => this.#plot?.setCursor({ left: -10, top: -10 });
    this.#area.ondblclick = () => this.#pick();
    addEventListener("themechange", this.#recolour);
  }

  /** @param {Scene} scene */
  show(scene) {
    const hues = (/** @type {Scene | undefined} */ of) => `${of?.lines.map((line) => line.hue)} ${Boolean(of?.overlay)}`;
    const sameLines = hues(scene) === hues(this.#scene);
    this.#scene = scene;
    this.#area.ariaLabel = summaryOf(scene);
    if (this.#plot && sameLines) {
      this.#plot.setData(columns(scene));
    } else {
      this.#create(scene);
    }
  }

  close() {
    removeEventListener("themechange", this.#recolour);
    this.#resizing.disconnect();
    this.#plot?.destroy();
  }

  #size = () => ({ width: this.#area.clientWidth || 300, height: this.#area.clientHeight || 200 });

  /** @param {Scene} scene */
  #create(scene) {
    this.#plot?.destroy();
    this.#plot = createPlot(this.#area, this.#size(), () => this.#scene ?? scene, {
      setCursor: [(plot) => this.#read(plot)],
      ...(this.#listeners.onZoom && { setSelect: [(/** @type {uPlot} */ plot) => this.#zoom(plot)], ready: [selectByTouch] }),
    });
  }

  /** @param {?number} [index] */
  #dateAt(index) {
    const start = this.#scene?.lines[0].steps[index ?? -1]?.point.start;
    return start && dateOf(start);
  }

  /** @param {uPlot} plot */
  #read({ cursor, over }) {
    const index = cursor.idx ?? -1;
    this.#tooltip.hidden = !this.#dateAt(index);
    if (this.#scene && !this.#tooltip.hidden) {
      fill(this.#tooltip, ...describe(this.#scene, index));
      const pointer = over.offsetLeft + (cursor.left ?? 0);
      const width = this.#tooltip.offsetWidth;
      const fitsRight = pointer + TOOLTIP_DISTANCE + width < this.element.clientWidth;
      this.#tooltip.style.left = `${fitsRight ? pointer + TOOLTIP_DISTANCE : Math.max(0, pointer - TOOLTIP_DISTANCE - width)}px`;
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const plot = this.#plot;
    if (!plot || event.altKey || event.ctrlKey || event.metaKey) {
      return;
    }
    const last = plot.data[0].length - 1;
    const at = plot.cursor.idx ?? last + 1;
    const target = { ArrowLeft: at - 1, ArrowRight: at + 1, PageUp: at - 7, PageDown: at + 7, Home: 0, End: last }[event.key];
    if (target !== undefined) {
      event.preventDefault();
      plot.setCursor({ left: plot.valToPos(Math.max(0, Math.min(target, last)), "x"), top: 0 });
    } else if (event.key === "Enter") {
      event.preventDefault();
      this.#pick();
    } else if (event.key === "Escape") {
      plot.setCursor({ left: -10, top: -10 });
    }
  }

  #pick() {
    const date = this.#dateAt(this.#plot?.cursor.idx);
    if (date) {
      this.#listeners.onPick?.(date);
    }
  }

  /** @param {uPlot} plot */
  #zoom(plot) {
    const { left, width } = plot.select;
    const [from, to] = [left, left + width].map((position) => this.#dateAt(plot.posToIdx(position)));
    plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
    if (width > 0 && from && to) {
      this.#listeners.onZoom?.({ from, to: plusDays(to, this.#scene?.grain === "week" ? 6 : 0) });
    }
  }
}

/** @param {Scene} scene */
function summaryOf(scene) {
  const buckets = bucketsOf(scene);
  const tally = (/** @type {keyof (typeof buckets)[number]} */ mark) => buckets.filter((bucket) => bucket[mark]).length;
  const names = [...scene.lines, ...(scene.overlay ? [scene.overlay] : [])].map((line) => line.name).join("; ");
  return `${names}, over ${buckets.length} ${scene.grain}s. With an alert: ${tally("alert")}. Missing: ${tally("missing")}. Partial: ${tally("partial")}. Too few posts for a share: ${tally("few")}. Read the values with the arrow keys.`;
}
