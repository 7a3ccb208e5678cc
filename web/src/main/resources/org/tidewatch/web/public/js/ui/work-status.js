import { cancel, hasEnded } from "../api/work.js";
import { percent } from "../words/format.js";
import { box, html, small } from "./dom.js";
import { button } from "./form.js";
import { badge, notice } from "./notice.js";

/** @import { Work } from "../api/work.js" */

/** The first ones often hold its cause, such as the lines that could not be read. */
const NOTICES_OF_A_FAILURE = 3;

/** @type {Record<Work["state"], [import("./notice.js").Tone, string]>} */
const STATES = {
  waiting: ["neutral", "Waiting"],
  running: ["info", "Running"],
  cancelling: ["caution", "Cancelling"],
  done: ["good", "Done"],
  failed: ["failure", "Failed"],
  cancelled: ["neutral", "Cancelled"],
};

/**
 * A piece of work with its state, its progress, a way to cancel it, and why it failed.
 * Use it as `follow(work, (now) => fill(place, workStatus(now)))`.
 *
 * @param {Work} work
 */
export function workStatus(work) {
  const going = !hasEnded(work);
  const part = work.total ? Math.floor((100 * work.done) / work.total) / 100 : undefined;
  return box(
    "stack tight work",
    box(
      "row",
      html`<span role="status"><strong>${work.title}</strong> ${badge(...STATES[work.state])}</span>`,
      going && part !== undefined && small(percent(part)),
      going && work.in_charge && button("Cancel", () => cancel(work), "quiet", `Cancel: ${work.title}`),
    ),
    going && html`<progress aria-label=${work.title} value=${part}></progress>`,
    going && work.notices.length > 0 && small(work.notices.at(-1)),
    html`<div role="alert" ?hidden=${!work.error}>${work.error && notice("failure", "That did not work", work.error)}</div>`,
    work.error !== null && work.notices.slice(0, NOTICES_OF_A_FAILURE).map((line) => small(line)),
  );
}
