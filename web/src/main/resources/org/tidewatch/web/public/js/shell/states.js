// What every page says when it has nothing to show, or when its numbers cannot be trusted.

import { queryString } from "../api/client.js";
import { box, byId, fill, html, paragraph } from "../ui/dom.js";
import { button } from "../ui/form.js";
import { causeOf, emptyState, notice } from "../ui/notice.js";
import { alarmTitle } from "../words/alarms.js";
import { moment } from "../words/format.js";
import { currentQuery, linkToPage, reload } from "./route.js";

/** @import { Collection } from "../api/types.js" */
/** @import { Html } from "../ui/dom.js" */

/** @param {string} text */
const code = (text) => html`<code>${text}</code>`;

/** @param {?Html} state */
export function showState(state) {
  fill(byId("notice"), state);
  byId("notice").hidden = !state;
}

export const noDataSets = () =>
  emptyState(
    "No data yet",
    html`<a href=${linkToPage("data")} class="button primary">Add an archive</a>`,
    paragraph("Or run ", code("./tidewatch demo"), " for a generated stream. Meanwhile you can ", html`<a href=${linkToPage("try")}>try a text</a>`, "."),
  );

export const locked = () =>
  emptyState(
    "This page needs its link",
    "Open the link that Tidewatch printed when it started. Its token keeps this computer’s other users out.",
    paragraph("Or add ", code("token="), " and the contents of dashboard.secret, in the state folder, to this address."),
  );

/**
 * Signing in takes a click. The provider may ask nothing, and whoever is at the browser now may be someone else.
 *
 * @param {string} signIn the address at which to sign in
 */
export const signedOut = (signIn) =>
  emptyState("You are signed out", html`<a href=${signIn + queryString({ view: location.search })} class="button primary">Sign in</a>`);

/** @param {string} id */
export const unknownDataSet = (id) =>
  emptyState(`There is no data set “${id}”`, "It may have been deleted. Choose another from the menu above.");

/** @param {unknown} error */
export function failure(error) {
  const start = html`<a href=${linkToPage(currentQuery().page ?? "")}>Start this page afresh</a>`;
  return html`<div class="notice failure">
    <strong>This view could not be loaded</strong>
    <p>${causeOf(error)}</p>
    ${box("row", button("Try again", reload), start)}
  </div>`;
}

/**
 * Alarms about the collection, which are kept apart from alerts about the world.
 *
 * @param {Collection | undefined} collection
 */
export function showProblems(collection) {
  const since = (/** @type {?string} */ time) => (time ? `, since ${moment(time)}` : "");
  const open = collection?.alarms.filter(({ closed }) => !closed) ?? [];
  const problems = open.map((alarm) => notice("caution", alarmTitle(alarm) + since(alarm.opened), alarm.cause));
  if (collection?.running === false) {
    problems.unshift(notice("caution", `Collection is not running${since(collection.last_tick)}`, "Start it with ", code("./tidewatch run"), "."));
  }
  fill(byId("problems"), ...problems);
  byId("problems").hidden = problems.length === 0;
}
