import { html } from "../../js/ui/dom.js";
import { emptyState } from "../../js/ui/notice.js";
import { count, counted } from "../../js/words/format.js";
import { inputsOf } from "./inputs.js";

/**
 * What to say while there are no figures, or not all of them.
 *
 * @param {import("../../js/api/types.js").DataSet} dataSet
 */
export function progressOf(dataSet) {
  if (dataSet.kind === "replay" && dataSet.state === "running") {
    const [done, all] = [inputsOf(dataSet), dataSet.expected_inputs];
    return emptyState(
      "This replay has not finished",
      html`<progress aria-label="Inputs processed" max=${all || null} value=${all ? done : null}></progress>`,
      all ? `${count(done)} of ${counted(all, "inputs")} processed.` : `${counted(done, "inputs")} processed.`,
      "The figures fill in once all posts are counted. If its command was stopped, run it again.",
    );
  }
  if (dataSet.first_day) {
    return null;
  }
  return dataSet.state === "running"
    ? emptyState("Waiting for the first posts", "The figures appear here by themselves.", html`<progress aria-label="Waiting"></progress>`)
    : emptyState("No posts were counted", "The table of inputs says what became of them.");
}
