import { html } from "../../js/ui/dom.js";
import { badge } from "../../js/ui/notice.js";
import { GROUPS, spelled, taskOf } from "../../js/words/catalog.js";

/** @import { Html } from "../../js/ui/dom.js" */
/** @import { Attribution } from "./types.js" */

/**
 * Every score, by task. Choosing one shows its words.
 *
 * @type {(signals: Attribution[], chosen: string, onChoice: (signal: string) => void) => Html}
 */
export function scoreList(signals, chosen, onChoice) {
  const tasks = [...new Set(signals.map(({ signal }) => taskOf(signal)))];
  const groups = tasks.map((task) => {
    const title = GROUPS.find((group) => group.task === task)?.title ?? spelled(task);
    const rows = signals.filter(({ signal }) => taskOf(signal) === task).map((signal) => row(signal, signal.signal === chosen));
    return html`<fieldset><legend>${title}</legend>${rows}</fieldset>`;
  });
  const choose = (/** @type {Event} */ { target }) => onChoice(/** @type {HTMLInputElement} */ (target).value);
  return html`<div class="stack tight" @change=${choose}><small>Choose a signal to see its words.</small>${groups}</div>`;
}

/** @type {(attribution: Attribution, checked: boolean) => Html} */
function row({ signal, score, counted }, checked) {
  const name = GROUPS.flatMap(({ signals }) => signals).find(({ id }) => id === signal)?.name ?? spelled(signal.slice(signal.indexOf(".") + 1));
  // A dictionary or an axis is no probability, and may score below 0 or above 1.
  const filled = html`<span .style=${`width: ${100 * Math.min(1, Math.max(0, score))}%`}></span>`;
  return html`<label class="score">
    <input type="radio" name="signal" value=${signal} .checked=${checked}>
    <span>${name} ${counted && badge("info", "counts")}</span>
    <span class="bar">${filled}</span>
    <span class="number">${score.toFixed(2)}</span>
  </label>`;
}
