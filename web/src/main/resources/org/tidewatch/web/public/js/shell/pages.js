// Each page is a folder of /pages, with a page.css and a page.js that exports `open`.

import { byId, element, fill, region } from "../ui/dom.js";

/** @import { Collection, DataSet } from "../api/types.js" */
/** @import { Session } from "./session.js" */

/**
 * @typedef {object} Context
 * @property {DataSet} dataSet absent only for the pages that stand alone
 * @property {DataSet[]} dataSets
 * @property {Collection} [collection] of a live data set
 * @property {Session} session
 * @property {Record<string, string | undefined>} query the address's parameters
 * @property {boolean} navigated false when only the data has changed, which may be every second
 */

/**
 * What `open(root)` returns. It is opened anew for each data set, unless it stands alone. Calls of `show` never overlap,
 * and the shell shows what they throw.
 *
 * @typedef {{show: (context: Context) => Promise<void> | void, close?: () => void}} Page
 */

/**
 * The navigation, grouped by what people come to do. A group opens on its first page.
 *
 * @type {{title: string, pages: Record<string, string>}[]}
 */
export const SECTIONS = [
  {
    title: "Monitor",
    pages: {
      overview: "Overview",
      alerts: "Alerts",
      themes: "Themes",
      bulletin: "Bulletin",
    },
  },
  {
    title: "Analyse",
    pages: {
      explore: "Explore",
      outcomes: "Outcomes",
      data: "Data",
      map: "Map",
      reporting: "Reporting",
    },
  },
  {
    title: "Check the model",
    pages: {
      validate: "Validate",
      verdicts: "Verdicts",
      try: "Try a text",
    },
  },
  {
    title: "Set up",
    pages: {
      topics: "Topics",
      signals: "Signals",
      checklists: "Checklists",
      access: "Access",
    },
  },
];

export const PAGES = new Map(SECTIONS.flatMap(({ pages }) => Object.entries(pages)));

/** These show no single data set, and so work before there is one. */
export const STANDING_ALONE = ["outcomes", "data", "try", "checklists", "access"];

/** @type {{key: string, page: Page, style: HTMLLinkElement} | undefined} */
let current;

/**
 * @param {string} name
 * @param {Context} context
 * @returns {Promise<boolean>} whether it took the place of another page
 */
export async function showPage(name, context) {
  if (!PAGES.has(name)) {
    throw new Error(`There is no page “${name}”. Choose one from the menu above.`);
  }
  const key = STANDING_ALONE.includes(name) ? name : `${name} ${context.dataSet.id}`;
  const replaces = current !== undefined && current.key !== key;
  if (current?.key !== key) {
    const style = element("link", { rel: "stylesheet", href: `/pages/${name}/page.css` });
    const styled = new Promise((resolve) => (style.onload = style.onerror = resolve));
    document.head.append(style);
    const [{ open }] = await Promise.all([import(`/pages/${name}/page.js`), styled]).catch(() => {
      style.remove();
      throw new Error("The page could not be fetched. Check that Tidewatch is running, then reload.");
    });
    closePage();
    const root = region(`stack ${name}`);
    fill(byId("page"), root);
    current = { key, page: open(root), style };
    context = { ...context, navigated: true };
  }
  await current.page.show(context);
  return replaces;
}

export function closePage() {
  current?.page.close?.();
  current?.style.remove();
  current = undefined;
  fill(byId("page"));
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
}
