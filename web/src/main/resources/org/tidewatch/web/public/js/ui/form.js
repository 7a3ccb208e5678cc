import { Conflict } from "../api/edit.js";
import { box, element, fill, html, region, uniqueId } from "./dom.js";
import { causeOf, notice, toast } from "./notice.js";

/** @import { Child } from "./dom.js" */
/** @typedef {[value: string, label: string]} Option */

/**
 * A control under its label.
 *
 * @type {(label: string, control: HTMLElement, hint?: string) => HTMLElement}
 */
export function field(label, control, hint) {
  control.id ||= uniqueId();
  const hintId = `${control.id}-hint`;
  if (hint) {
    control.setAttribute("aria-describedby", hintId);
  }
  return region("field", html`<label for=${control.id}>${label}</label>`, control, hint && html`<small id=${hintId}>${hint}</small>`);
}

/** @type {(name: string, options?: Option[], chosen?: string) => HTMLSelectElement} */
export function select(name, options = [], chosen = options[0]?.[0]) {
  const created = element("select", { name });
  offer(created, options, chosen);
  return created;
}

/**
 * Changes a menu's options without closing it if they are the same.
 *
 * @type {(menu: HTMLSelectElement, options: Option[], chosen: string) => void}
 */
export function offer(menu, options, chosen) {
  fill(menu, ...options.map(([value, label]) => html`<option value=${value}>${label}</option>`));
  if (menu.value !== chosen) {
    menu.value = chosen;
  }
}

/**
 * Radio buttons that look like one bar.
 *
 * @type {(legend: string, name: string, options: Option[], chosen?: string) => HTMLFieldSetElement}
 */
export const segments = (legend, name, options, chosen) =>
  element(
    "fieldset",
    { className: "segments" },
    html`<legend>${legend}</legend>`,
    ...options.map(([value, label]) => html`<label><input type="radio" name=${name} value=${value} .checked=${value === chosen}>${label}</label>`),
  );

/** @type {(group: HTMLElement, chosen: string) => void} */
export function choose(group, chosen) {
  for (const radio of group.querySelectorAll("input")) {
    radio.checked = radio.value === chosen;
  }
}

/**
 * Ignores clicks while its action runs, and says so if the action fails.
 *
 * @param {string} label
 * @param {() => unknown} action
 * @param {"" | "primary" | "quiet" | "danger"} look
 * @param {string} [name] for screen readers, where the label does not say what the button acts on
 */
export function button(label, action, look = "", name) {
  const click = (/** @type {Event} */ event) => whileBusy(/** @type {HTMLElement} */ (event.currentTarget), action).catch((error) => toast(causeOf(error)));
  return html`<button type="button" class=${look} aria-label=${name} @click=${click}>${label}</button>`;
}

/**
 * A form that shows why it was refused, and keeps what was typed.
 *
 * @param {{fields: Child[], submit: string, onSubmit: (values: Record<string, string>) => unknown, buttons?: Child[]}} parts
 */
export function form({ fields, submit, onSubmit, buttons = [] }) {
  const refusal = element("div", { role: "alert", hidden: true });
  const send = element("button", { type: "submit", className: "primary" }, submit);
  const created = element("form", { className: "stack" }, ...fields, refusal, box("row actions", ...buttons, send));
  created.onsubmit = (event) => {
    event.preventDefault();
    if (refusal.contains(document.activeElement)) {
      send.focus();
    }
    refusal.hidden = true;
    const values = Object.fromEntries([...new FormData(created)].map(([name, value]) => [name, String(value)]));
    whileBusy(send, () => onSubmit(values)).catch((error) => {
      fill(refusal, whyRefused(error, submit, () => created.requestSubmit()));
      refusal.hidden = false;
    });
  };
  return created;
}

/**
 * Says why an action failed. After a colleague's change it offers to go ahead, now that the user has read of it.
 *
 * @type {(error: unknown, action: string, retry: () => void) => Child}
 */
export function whyRefused(error, action, retry) {
  if (!(error instanceof Conflict)) {
    return notice("failure", "That did not work", causeOf(error));
  }
  const goAhead = () => {
    error.overrule();
    retry();
  };
  return box("stack tight", notice("caution", "Not saved: someone changed this meanwhile", error.message), box("row", button(`${action} anyway`, goAhead, "danger")));
}

/**
 * Not `disabled`, which would drop the keyboard's focus.
 *
 * @type {(control: HTMLElement, action: () => unknown) => Promise<void>}
 */
async function whileBusy(control, action) {
  if (control.ariaDisabled !== "true") {
    control.ariaDisabled = "true";
    try {
      await action();
    } finally {
      control.ariaDisabled = null;
    }
  }
}
