// What a page shows is written as lit-html templates, and `fill` updates it in place. So a live update takes away no
// focus, selection, open fold or typed text. A value in a template is always text, never markup.

import * as lit from "/lit-html/lit-html.js";

export { repeat } from "/lit-html/directives/repeat.js";

/** @typedef {lit.TemplateResult} Html */
/** @typedef {Html | Node | string | false | null | undefined} Item what is false, null or undefined is left out */
/** @typedef {Item | (Item | Item[])[]} Child */

/**
 * Allows `condition && content`, where lit-html itself would write "false".
 *
 * @param {unknown} value
 * @returns {unknown}
 */
const present = (value) => (Array.isArray(value) ? value.map(present) : value === false ? lit.nothing : (value ?? lit.nothing));

/** @type {(strings: TemplateStringsArray, ...values: unknown[]) => Html} */
export const html = (strings, ...values) => lit.html(strings, ...values.map(present));

/** For the shapes inside an svg element. @type {typeof html} */
export const svg = (strings, ...values) => lit.svg(strings, ...values.map(present));

/**
 * Shows the children as the parent's whole content, which nothing else may change. Of a template, only the values that
 * differ are touched. An element stays only if it is the same one as before.
 *
 * @type {(parent: HTMLElement, ...children: Child[]) => void}
 */
export const fill = (parent, ...children) => void lit.render(present(children), parent);

/** @type {(className: string, ...children: Child[]) => Html} */
export const box = (className, ...children) => html`<div class=${className}>${children}</div>`;

/** @type {(...children: Child[]) => Html} */
export const paragraph = (...children) => html`<p>${children}</p>`;

/** @type {(...children: Child[]) => Html} */
export const small = (...children) => html`<small>${children}</small>`;

/**
 * An element that is made once and held, to be read, filled or focused later. All else is a template.
 *
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const created = Object.assign(document.createElement(tag), properties);
  if (children.length > 0) {
    fill(created, ...children);
  }
  return created;
}

/** A box that is held. @type {(className: string, ...children: Child[]) => HTMLElement} */
export const region = (className, ...children) => element("div", { className }, ...children);

/** The element of a template, to be held. @type {(template: Html) => HTMLElement} */
export const once = (template) => /** @type {HTMLElement} */ (region("", template).firstElementChild);

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) {
    throw new Error(`The page has no #${id}`);
  }
  return found;
}

let lastId = 0;

export const uniqueId = () => `part-${++lastId}`;
