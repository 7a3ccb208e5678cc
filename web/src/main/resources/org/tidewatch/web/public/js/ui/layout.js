import { box, html, paragraph, small } from "./dom.js";

/** @import { Child, Html } from "./dom.js" */

/** @type {(title: string, lead: Child, ...actions: Child[]) => Html} */
export const pageHeading = (title, lead, ...actions) =>
  box("page-heading", box("", html`<h1>${title}</h1>`, paragraph(lead)), actions.length > 0 && box("row", ...actions));

/** @type {(title: string, ...children: Child[]) => Html} */
export const card = (title, ...children) =>
  html`<section class="card stack"><h2>${title}</h2>${children}</section>`;

/**
 * A row of large figures.
 *
 * @param {[name: string, value: Child, remark?: string][]} figures
 */
export const facts = (figures) =>
  html`<dl class="facts">
    ${figures.map(([name, value, remark]) => box("", html`<dt>${name}</dt>`, html`<dd>${value}${remark && small(remark)}</dd>`))}
  </dl>`;
