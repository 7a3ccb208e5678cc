import { get } from "../../js/api/client.js";
import { element, fill, html } from "../../js/ui/dom.js";
import { causeOf, notice } from "../../js/ui/notice.js";
import { spelled } from "../../js/words/catalog.js";

/** @import { Category } from "../signals/types.js" */

/** A box to tick for each signal that the team has made. It is hidden while there is none. */
export function signalFields() {
  const group = element("fieldset", { hidden: true });
  /** @param {Category} category */
  const tick = ({ name }) => html`<label class="check"><input type="checkbox" value=${name}>${spelled(name)}</label>`;
  get("categories").then(
    (/** @type {{categories: Category[]}} */ { categories }) => {
      const made = categories.filter(({ report }) => report);
      fill(group, html`<legend>Your own signals</legend>`, ...made.map(tick));
      group.hidden = made.length === 0;
    },
    (error) => {
      fill(group, notice("failure", "Your own signals could not be listed", causeOf(error)));
      group.hidden = false;
    },
  );
  return { element: group, values: () => [...group.querySelectorAll("input")].filter(({ checked }) => checked).map(({ value }) => value) };
}
