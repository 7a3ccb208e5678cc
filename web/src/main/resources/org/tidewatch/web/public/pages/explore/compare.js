import { letterOf } from "../../js/charts/reading.js";
import { navigate } from "../../js/shell/route.js";
import { ask } from "../../js/ui/dialog.js";
import { html, small } from "../../js/ui/dom.js";
import { button } from "../../js/ui/form.js";
import { seriesPicker, subjectOf } from "../../js/ui/series-picker.js";
import { standingOf } from "./figure.js";
import { HUES, queryFor } from "./view.js";

/** @import { DataSet } from "../../js/api/types.js" */
/** @import { Line } from "../../js/charts/scene.js" */
/** @import { Html } from "../../js/ui/dom.js" */
/** @import { View } from "./view.js" */

/** @type {(view: View, dataSet: DataSet) => void} */
export function addSeries({ subjects, unit }, dataSet) {
  if (subjects.length === HUES.length) {
    throw new Error(`A chart holds ${HUES.length} series at most. Remove one first.`);
  }
  const picker = seriesPicker(["signal", "topic", "source", "language", "split"]);
  let chosen = subjects[subjects.length - 1];
  picker.show(chosen, dataSet);
  const dialog = ask("Compare with another series", {
    fields: picker.fields,
    submit: "Add to the chart",
    onSubmit: () => {
      if (subjects.some((subject) => JSON.stringify(subject) === JSON.stringify(chosen))) {
        throw new Error("That series is on the chart already. Change the signal, the topic or another part of it.");
      }
      navigate({ ...queryFor([...subjects, chosen]), unit });
    },
  });
  dialog.onchange = ({ target }) => {
    if (target instanceof HTMLSelectElement) {
      chosen = subjectOf({ ...chosen, [target.name]: target.value }, dataSet);
      picker.show(chosen, dataSet);
    }
  };
}

/** @type {(line: Line) => (Html | string)[]} */
export const lineLabel = (line) => [letterOf(line), html`<span>${line.name} ${small(standingOf(line))}</span>`];

/** @param {Line[]} lines */
export function legend(lines) {
  const items = lines.map((line) => {
    const remove = () => navigate(queryFor(lines.filter((other) => other !== line).map((other) => other.subject)));
    return html`<li>${lineLabel(line)}${button("×", remove, "quiet", `Remove ${line.name}`)}</li>`;
  });
  return html`<ul class="legend plain" aria-label="Series">${items}</ul>`;
}
