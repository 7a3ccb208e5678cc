import { box, element, html, small, uniqueId } from "../../js/ui/dom.js";

/** @import { Child, Html } from "../../js/ui/dom.js" */
/** @import { Category, Guide } from "./guides.js" */

/**
 * A button that shows its key. The desk presses it for that key.
 *
 * @type {(key: string, label: Child, action: (event: MouseEvent) => void) => HTMLButtonElement}
 */
export const keyed = (key, label, action) =>
  element("button", { type: "button", ariaKeyShortcuts: key, onclick: action }, html`<kbd aria-hidden="true">${key === "Escape" ? "Esc" : key}</kbd>`, label);

/**
 * One of exclusive categories is an answer at once. Independent ones are marked and then saved, and "none" has a key of
 * its own, so that a stray Enter labels nothing.
 *
 * @type {(guide: Guide, earlier: string[], answer: (signals: string[]) => void, refocus: () => void, others: Child[]) => Html}
 */
export function choices({ question, categories, exclusive }, earlier, answer, refocus, others) {
  const marked = new Set(earlier);
  const described = (/** @type {string} */ name, /** @type {string} */ meaning) => html`<span><strong>${name}</strong>${small(meaning)}</span>`;
  const options = categories.map((category, i) =>
    keyed(String(i + 1), described(category.name, category.meaning), (event) => (exclusive ? answer([category.signal]) : toggle(category, event))),
  );
  const none = keyed("0", described("None of these", "Saves, and goes on."), () => answer([]));
  const save = Object.assign(keyed("Enter", "Save", () => answer([...marked])), { className: "primary" });

  /** @type {(category: Category, event: MouseEvent) => void} */
  function toggle({ signal, implies }, { detail }) {
    if (marked.delete(signal)) {
      categories.filter((other) => other.implies === signal).forEach((other) => marked.delete(other.signal));
    } else {
      marked.add(signal).add(implies ?? signal);
    }
    showMarks();
    // After a click, Enter should save rather than press this button again.
    if (detail > 0) {
      refocus();
    }
  }

  function showMarks() {
    options.forEach((option, i) => (option.ariaPressed = String(marked.has(categories[i].signal))));
    save.disabled = marked.size === 0;
  }

  showMarks();
  const heading = element("h2", { id: uniqueId() }, question);
  const group = element("div", { className: "choices", role: "group" }, ...options, !exclusive && none);
  group.setAttribute("aria-labelledby", heading.id);
  return box("stack", heading, group, box("row apart", box("row", ...others), !exclusive && save));
}
