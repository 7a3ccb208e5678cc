import { get } from "../../js/api/client.js";
import { hasEnded, resultOf } from "../../js/api/work.js";
import { linkToPage } from "../../js/shell/route.js";
import { box, element, fill, html, paragraph, repeat, small } from "../../js/ui/dom.js";
import { button } from "../../js/ui/form.js";
import { notice } from "../../js/ui/notice.js";
import { workStatus } from "../../js/ui/work-status.js";
import { capitalized } from "../../js/words/catalog.js";
import { count } from "../../js/words/format.js";
import { remarks } from "./findings.js";

/** @import { DataSet } from "../../js/api/types.js" */
/** @import { Work } from "../../js/api/work.js" */
/** @import { ReplayResult, VerifyResult } from "./types.js" */

const BUSY_MILLIS = 500;
const IDLE_MILLIS = 5000;
const MOST_ENDED = 3;

/** Their forms show these themselves. */
const UNLISTED = ["InspectionRequest", "DeleteRequest"];

/** @type {Partial<Record<string, (result: any, dataSets: DataSet[]) => import("../../js/ui/dom.js").Child>>} */
const OUTCOMES = { ReplayRequest: replayOutcome, VerifyRequest: verifyOutcome };

/** All work that waits or runs, also that of colleagues and commands, and the last that has ended. */
export function workList() {
  const heading = element("h2", { tabIndex: -1 }, "Work");
  const section = element("section", { className: "card stack", hidden: true });
  /** @type {Map<number, unknown>} */
  const results = new Map();
  /** @type {Map<number, () => void>} */
  const retries = new Map();
  /** @type {Work[]} */
  let shown = [];
  /** @type {DataSet[]} */
  let dataSets = [];
  let looks = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  /** A look that fails leaves the list as it is. The masthead says when the server is away. */
  async function look() {
    const turn = ++looks;
    clearTimeout(timer);
    const latest = await load().catch(() => shown);
    if (turn === looks) {
      shown = latest;
      draw();
      timer = setTimeout(look, shown.every(hasEnded) || document.hidden ? IDLE_MILLIS : BUSY_MILLIS);
    }
  }

  async function load() {
    /** @type {Work[]} */
    const all = (await get("work")).work.filter((/** @type {Work} */ { kind }) => !UNLISTED.includes(kind));
    const ended = all.filter((work) => hasEnded(work) && work.in_charge).slice(0, MOST_ENDED);
    for (const work of ended.filter(({ id, kind, state }) => state === "done" && OUTCOMES[kind] && !results.has(id))) {
      results.set(work.id, await resultOf(work).catch(() => undefined));
    }
    return all.filter((work) => !hasEnded(work) || ended.includes(work));
  }

  /** @param {Work} work */
  function item(work) {
    const result = results.get(work.id);
    const retry = ["failed", "cancelled"].includes(work.state) && retries.get(work.id);
    const submitted = new Date(work.submitted).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
    return html`<li class="stack tight">
      ${workStatus(work)} ${small(`Asked for by ${work.requested_by}, ${submitted}`)} ${result !== undefined && OUTCOMES[work.kind]?.(result, dataSets)}
      ${retry && box("row", button("Change and start again", retry))}
    </li>`;
  }

  function draw() {
    section.hidden = shown.length === 0;
    fill(section, heading, html`<ul class="plain items">${repeat(shown, ({ id }) => id, item)}</ul>`);
  }

  look();
  return {
    element: section,
    /** @type {(work: Work, retry?: () => void) => void} */
    add(work, retry) {
      if (retry) {
        retries.set(work.id, retry);
      }
      shown = [work, ...shown.filter(({ id }) => id !== work.id)];
      draw();
      heading.focus();
      look();
    },
    /** @param {DataSet[]} known */
    knowOf(known) {
      dataSets = known;
      draw();
    },
    close() {
      looks++;
      clearTimeout(timer);
    },
  };
}

/** @type {(result: ReplayResult, dataSets: DataSet[]) => import("../../js/ui/dom.js").Child} */
function replayOutcome(result, dataSets) {
  const dataSet = dataSets.find(({ id, state }) => id === result.data_set.id && state === "done");
  const accounts = dataSet?.accounts.filter(({ outcome, inputs }) => inputs > 0 || outcome === "counted");
  return (
    dataSet &&
    box(
      "stack tight",
      paragraph(accounts?.map(({ meaning, inputs }) => `${capitalized(meaning)}: ${count(inputs)}.`).join(" ")),
      remarks(result, result.accounts),
      box("row", html`<a class="button primary" href=${linkToPage("explore", { dataset: dataSet.id, signal: "posts" })}>See the chart</a>`),
    )
  );
}

/** @param {VerifyResult} result */
function verifyOutcome({ recorded_by, run_by, differences, causes, same_results }) {
  const versions = recorded_by !== run_by && small(`Recorded by Tidewatch ${recorded_by}, and run again by ${run_by}.`);
  if (differences.length === 0) {
    return [notice("good", "Verified", "The same inputs, model, settings, counts and alerts."), versions];
  }
  const lines = [...differences, ...causes.map((cause) => `Cause: ${cause}`)];
  return [
    notice("caution", "It differs from its manifest", same_results ? "The counts and alerts are the same nonetheless." : "The counts or alerts are not the same."),
    html`<details ?open=${lines.length <= 3}>
      <summary>The differences</summary>
      <ul class="remarks">${lines.map((line) => html`<li>${line}</li>`)}</ul>
    </details>`,
    versions,
  ];
}
