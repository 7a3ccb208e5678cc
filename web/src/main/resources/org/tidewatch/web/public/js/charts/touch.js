/** @import uPlot from "/uplot/dist/uPlot.esm.js" */

const LEAST_DRAG = 16;

/**
 * Lets a finger select a stretch of a plot, as uPlot lets a mouse. The browser keeps upward moves for scrolling, and
 * then cancels the pointer.
 *
 * @param {uPlot} plot
 */
export function selectByTouch(plot) {
  const { over } = plot;
  /** @type {number | undefined} */
  let start;
  const placeOf = (/** @type {PointerEvent} */ { clientX }) => Math.max(0, Math.min(clientX - over.getBoundingClientRect().left, over.clientWidth));

  /** @type {(end: number, done: boolean) => void} */
  function select(end, done) {
    if (start !== undefined) {
      const width = Math.abs(end - start) < LEAST_DRAG ? 0 : Math.abs(end - start);
      plot.setSelect({ left: Math.min(start, end), width, top: 0, height: over.clientHeight }, done);
      start = done ? undefined : start;
    }
  }

  over.onpointerdown = (event) => void (start = event.pointerType === "touch" && event.isPrimary ? placeOf(event) : undefined);
  over.onpointermove = (event) => select(placeOf(event), false);
  over.onpointerup = (event) => select(placeOf(event), true);
  over.onpointercancel = () => select(start ?? 0, true);
}
