import { byId, fill, html } from "../ui/dom.js";
import { offer } from "../ui/form.js";
import { PAGES, SECTIONS } from "./pages.js";
import { currentQuery, go, linkToPage } from "./route.js";

/** @import { Collection, DataSet } from "../api/types.js" */

const picker = /** @type {HTMLSelectElement} */ (byId("dataset"));

export function listenToMasthead() {
  picker.onchange = () => go(linkToPage(currentQuery().page ?? "", { dataset: picker.value }));
  byId("skip").onclick = () => byId("main").focus();
}

/** @type {(page: string, dataSets: DataSet[], shown: DataSet | undefined, admin: boolean) => void} */
export function showMasthead(page, dataSets, shown, admin) {
  const sections = SECTIONS.map(({ title, pages }) => ({ title, current: page in pages, names: Object.keys(pages).filter((name) => admin || name !== "access") }));
  const link = (/** @type {string} */ name) => html`<a href=${linkToPage(name)} aria-current=${name === page && "page"}>${PAGES.get(name)}</a>`;
  fill(byId("sections"), sections.map(({ title, current, names }) => html`<a href=${linkToPage(names[0])} aria-current=${current && "true"}>${title}</a>`));
  fill(byId("navigation"), sections.map(({ current, names }) => html`<div ?hidden=${!current}>${names.map(link)}</div>`));
  offer(picker, dataSets.map(({ id, name }) => [id, name]), shown?.id ?? "");
  picker.hidden = dataSets.length === 0;
  byId("synthetic").hidden = !shown?.synthetic;
  document.title = [PAGES.get(page), shown?.name, "Tidewatch"].filter(Boolean).join(" · ");
}

/** @type {(dataSet: DataSet | undefined, collection: Collection | undefined, connected: boolean) => void} */
export function showStatus(dataSet, collection, connected) {
  const live = collection?.running === false ? "Not collecting" : "Live";
  const state = dataSet?.state !== "running" ? "Complete" : dataSet.kind === "replay" ? "Replay not finished" : live;
  byId("status").dataset.live = String(connected && state === "Live");
  fill(byId("status"), !dataSet ? "" : connected ? state : "Disconnected, retrying…");
}
