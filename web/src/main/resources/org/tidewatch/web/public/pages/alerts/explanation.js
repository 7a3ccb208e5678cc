import { signsTable } from "../../js/ui/coordination.js";
import { box, html, small } from "../../js/ui/dom.js";
import { badge } from "../../js/ui/notice.js";
import { table } from "../../js/ui/table.js";
import { count, counted } from "../../js/words/format.js";
import { mixTable, termTable } from "./shares.js";
import { themesOfRise } from "./themes.js";

/** @import { Base } from "../../js/api/types.js" */
/** @import { Child, Html } from "../../js/ui/dom.js" */
/** @import { Check, Explanation, Item } from "./types.js" */

/** @type {(explanation: Explanation, base: ?Base) => Html[]} */
export function findings({ summary, peak, evidence, checks, spreading, words, hashtags, links, mix, coordination, themes }, base) {
  const copied = checks.some(({ without, removed }) => without === "copies" && removed > 0);
  const parts = [
    checks.length > 0 && part("Does it stand without…", checkTable(checks, peak.unit)),
    coordination?.group && part("A crowd or a ring?", signsTable(coordination)),
    themes && part("Themes in the rise", themesOfRise(themes)),
    mix.length > 0 && part("The mix of posts at the peak", mixTable(mix, peak.signal, base)),
    words.length > 0 && part("Words that rose", termTable("Word", words, evidence, copied)),
    hashtags.length > 0 && part("Hashtags that rose", termTable("Hashtag", hashtags, evidence)),
    links.length > 0 && part("Links that rose", termTable("Link", links, evidence)),
    spreading.length > 0 && part("Texts that are spreading", itemTable(spreading)),
  ];
  return [html`<ul class="summary">${summary.map((sentence) => html`<li>${sentence}</li>`)}</ul>`, box("parts", ...parts)];
}

/** @type {(title: string, content: Child) => Html} */
const part = (title, content) => box("", html`<h4>${title}</h4>`, content);

/** @type {(checks: Check[], unit: string) => Html} */
const checkTable = (checks, unit) =>
  table(
    "Checks",
    [
      { title: "Taken out", cell: takenOut },
      { title: `${unit === "authors" ? "Authors" : "Posts"} left`, cell: (check) => [count(check.remaining), small(`needs ${count(Math.floor(check.upper) + 1)}`)], numeric: true },
      { title: "Result", cell: resultOf, numeric: true },
    ],
    checks,
  );

/** @param {Check} check */
function resultOf({ survives, clear }) {
  if (!clear) {
    return badge("neutral", "Too close to tell");
  }
  return survives ? badge("info", "Stands") : badge("caution", "Falls away");
}

/** @param {Check} check */
function takenOut({ without, removed }) {
  const [name, things] = { accounts: ["The most active accounts", "accounts"], copies: ["Copies, also reworded", "copied texts"], link: ["The top link", "links"], all: ["All of these"] }[without];
  return [name, things && small(removed > 0 ? counted(removed, things) : "There were none")];
}

/** @param {Item[]} items */
const itemTable = (items) =>
  table(
    "Texts that are spreading",
    [
      { title: "Text", cell: (item) => [`Item ${items.indexOf(item) + 1}`, item.link && small(item.link)] },
      { title: "Copies", cell: ({ copies, accounts }) => [count(copies), copies > 0 && accounts !== null && small(`by ${counted(accounts, "accounts")}`)], numeric: true },
      { title: "Reposts", cell: ({ reposts }) => count(reposts), numeric: true },
    ],
    items,
  );
