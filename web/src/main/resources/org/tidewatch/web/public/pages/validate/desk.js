// One post at a time, answered by keyboard, mouse or touch.

import { Conflict, Edit } from "../../js/api/edit.js";
import { box, element, fill, html, region, small } from "../../js/ui/dom.js";
import { button, whyRefused } from "../../js/ui/form.js";
import { card } from "../../js/ui/layout.js";
import { emptyState, notice } from "../../js/ui/notice.js";
import { choices, keyed } from "./choices.js";
import { categoryName } from "./guides.js";
import { Haste } from "./haste.js";

/** @import { Child } from "../../js/ui/dom.js" */
/** @import { Guide } from "./guides.js" */

/**
 * @typedef {{position: number, text: string, signals: ?string[], skipped?: boolean, labels?: Record<string, string[]>}} Post
 * @typedef {{post: ?Post, previous: ?number, revisit: ?number, done: number, left: number, status: string, remark?: Child}} Turn
 *   `revisit` is the next of the posts that can be gone through again: the skipped or the resolved ones
 * @typedef {{position?: ?number, after?: number}} Place
 * @typedef {{revisit: string, fetch: (place: Place) => Promise<Turn>, save: (edit: Edit, position: number, signals: ?string[]) => Promise<unknown>}} Queue
 */

const PAST_THE_END = 999_999_999;

/** @type {(stage: HTMLElement, guide: Guide, queue: Queue, results: string, pause: () => void) => {refresh: () => Promise<void>, review: () => Promise<void>, close: () => void}} */
export function openDesk(stage, guide, queue, results, pause) {
  const bar = element("progress", { ariaLabel: "Progress", value: 0 });
  const status = element("small", { role: "status" });
  const failure = element("div", { role: "alert", hidden: true });
  const sheet = region("stack");
  const dropped = element("small", { role: "status" });
  const remark = region("");
  const haste = new Haste();
  const rules = html`<ol>${guide.rules.map((rule) => html`<li>${rule}</li>`)}</ol>`;
  fill(
    stage,
    box(
      "desk",
      html`<section class="card stack" aria-label="The post">${box("row apart", status, bar)}${sheet}${failure}${dropped}${remark}</section>`,
      card("Guide", small("Judge the text alone, quoted text included. Do not guess at what a link holds."), html`<h3>${guide.rulesTitle}</h3>`, rules),
    ),
  );
  /** @type {Place} */
  let place = {};
  /** @type {Turn | undefined} */
  let turn;
  let revisiting = false;
  let working = Promise.resolve();
  let answering = false;

  /**
   * Steps run in turn. A failure leaves the post where it is, to be answered again.
   *
   * @param {() => Promise<void>} step
   */
  function enqueue(step) {
    working = working.then(step).then(
      () => void (failure.hidden = true),
      (error) => {
        fill(failure, whyRefused(error, "Save", () => act(step)), !turn && box("row", button("Pause", pause)));
        failure.hidden = false;
      },
    );
    return working;
  }

  /**
   * An answer that is given before the next post is on the screen is dropped, since nobody has read that post.
   *
   * @param {() => Promise<void>} step
   */
  function act(step) {
    if (!answering) {
      answering = true;
      enqueue(step).then(() => (answering = false));
    }
  }

  /** @type {(to: Place, onlyIfChanged?: boolean) => Promise<void>} */
  async function move(to, onlyIfChanged = false) {
    const before = turn;
    turn = await queue.fetch(to);
    place = to;
    Object.assign(bar, { max: Math.max(1, turn.done + turn.left), value: turn.done });
    status.textContent = turn.status;
    fill(remark, turn.remark);
    if (!onlyIfChanged || !before || before.post?.position !== turn.post?.position) {
      fill(sheet, ...(turn.post ? sheetOf(turn.post, turn) : [ending(turn)]));
      haste.shown(!onlyIfChanged || !before);
      sheet.querySelector(/** @type {"a"} */ ("blockquote, a"))?.focus();
    }
  }

  /** @param {string[]} signals */
  const names = (signals) => signals.map((signal) => categoryName(guide, signal)).join(", ") || "None of these";

  /** The server knows the categories only by their ids. @param {unknown} error */
  function throwWithNames(error) {
    if (error instanceof Conflict && Array.isArray(error.current)) {
      error.message = `${error.message.split(": ")[0]}: ${names(error.current)}.`;
    }
    throw error;
  }

  /** @type {(post: Post, edit: Edit, signals: ?string[]) => void} */
  function answer({ position }, edit, signals) {
    dropped.textContent = haste.tooSoon ? "That came just as this post appeared, so nothing was saved. Read it, and answer again." : "";
    if (!haste.tooSoon) {
      act(async () => {
        await queue.save(edit, position, signals).catch(throwWithNames);
        await move({ after: position, position: revisiting ? turn?.revisit : null });
      });
    }
  }

  /** @param {Turn} now */
  const back = ({ previous }) => previous !== null && keyed("B", "Back", () => act(() => move({ position: previous })));

  /** @type {(post: Post, now: Turn) => Child[]} */
  function sheetOf(post, now) {
    const text = element("blockquote", { tabIndex: 0, dir: "auto" }, post.text);
    const labels = Object.entries(post.labels ?? {}).map(([coder, signals]) => notice("neutral", coder, names(signals)));
    const edit = new Edit(post.signals);
    const others = [back(now), keyed("S", post.signals ? "Keep and go on" : "Skip", () => answer(post, edit, null)), keyed("Escape", "Pause", pause)];
    const earlier = post.skipped ? "You skipped this post." : post.signals && `Saved as: ${names(post.signals)}.`;
    return [
      text,
      ...(labels.length > 0 ? [box("pairs", ...labels)] : []),
      ...(earlier ? [small(earlier)] : []),
      choices(guide, post.signals ?? [], (signals) => answer(post, edit, signals), () => text.focus(), others),
    ];
  }

  /** @param {Turn} now */
  function ending(now) {
    const review = () => {
      revisiting = true;
      act(() => move({ position: now.revisit }));
    };
    return emptyState(
      now.left > 0 ? "Only those that you skipped are left" : "No posts are left for you",
      "Thank you. Your answers are saved.",
      box("row", back(now), now.revisit !== null && button(queue.revisit, review), html`<a href=${results} class="button primary">See the results</a>`),
    );
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const target = event.target instanceof Element ? event.target : document.body;
    const taken = target.closest(event.key === "Enter" ? "a, button, summary, input, select" : "input, select");
    // By code too, since some keyboards need Shift for their digits.
    const key = /^Digit\d$/.test(event.code) ? event.code.slice(-1) : event.key.toLowerCase();
    haste.key(key);
    const control = [...sheet.querySelectorAll("button")].find((candidate) => candidate.ariaKeyShortcuts?.toLowerCase() === key);
    if (control && !taken && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      if (!event.repeat) {
        control.click();
      }
    }
  }

  document.addEventListener("keydown", onKey);
  sheet.addEventListener("click", (event) => haste.click(event), { capture: true });
  return {
    refresh: () => enqueue(() => move(place, true)),
    review: () =>
      enqueue(async () => {
        revisiting = true;
        const { revisit } = await queue.fetch({ after: PAST_THE_END });
        await move({ position: revisit });
      }),
    close: () => document.removeEventListener("keydown", onKey),
  };
}
