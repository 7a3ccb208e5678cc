// The ways in which a page speaks: a notice, an empty state, a badge and a passing message.

import { box, byId, element, html, paragraph } from "./dom.js";

/** @import { Child, Html } from "./dom.js" */
/** @typedef {"info" | "good" | "caution" | "failure" | "neutral"} Tone */

const TOAST_MILLIS = 6000;

/** @type {(tone: Tone, title: string, ...sentence: Child[]) => Html} */
export const notice = (tone, title, ...sentence) =>
  box(`notice ${tone}`, html`<strong>${title}</strong>`, sentence.length > 0 && paragraph(...sentence));

/**
 * Stands in for content that does not exist yet, and says what to do about it.
 *
 * @type {(title: string, ...children: Child[]) => Html}
 */
export const emptyState = (title, ...children) =>
  box("empty", html`<h2>${title}</h2>`, ...children.map((child) => (typeof child === "string" ? paragraph(child) : child)));

/** @type {(tone: Tone, text: string) => Html} */
export const badge = (tone, text) => html`<span class="badge ${tone}">${text}</span>`;

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {string} text */
export function toast(text) {
  const message = element("p", {}, text);
  byId("toasts").replaceChildren(message);
  setTimeout(() => message.remove(), TOAST_MILLIS);
}
