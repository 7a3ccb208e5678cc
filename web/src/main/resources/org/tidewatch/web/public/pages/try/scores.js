import { box, element, small } from "../../js/ui/dom.js";
import { badge } from "../../js/ui/notice.js";
import { GROUPS, spelled, taskOf } from "../../js/words/catalog.js";

/** @import { Attribution } from "./types.js" */

/**
 * Every score, by task. Choosing one shows its words.
 *
 * @type {(signals: Attribution[], chosen: string, onChoice: (signal: string) => void) => HTMLElement}
 */
export function scoreList(signals, chosen, onChoice) {
  const tasks = [...new Set(signals.map(({ signal }) => taskOf(signal)))];
  const groups = tasks.map((task) => {
    const title = GROUPS.find((group) => group.task === task)?.title ?? spelled(task);
    const rows = signals.filter(({ signal }) => taskOf(signal) === task).map((signal) => row(signal, signal.signal === chosen));
    return element("fieldset", {}, element("legend", {}, title), ...rows);
  });
  const list = box("stack tight", small("Choose a signal to see its words."), ...groups);
  list.onchange = ({ target }) => onChoice(/** @type {HTMLInputElement} */ (target).value);
  return list;
}

/** @type {(attribution: Attribution, checked: boolean) => HTMLElement} */
function row({ signal, score, counted }, checked) {
  const name = GROUPS.flatMap(({ signals }) => signals).find(({ id }) => id === signal)?.name ?? spelled(signal.slice(signal.indexOf(".") + 1));
  const filled = element("span");
  // A dictionary or an axis is no probability, and may score below 0 or above 1.
  filled.style.width = `${100 * Math.min(1, Math.max(0, score))}%`;
  return element(
    "label",
    { className: "score" },
    element("input", { type: "radio", name: "signal", value: signal, checked }),
    element("span", {}, name, " ", counted && badge("info", "counts")),
    element("span", { className: "bar" }, filled),
    element("span", { className: "number" }, score.toFixed(2)),
  );
}
