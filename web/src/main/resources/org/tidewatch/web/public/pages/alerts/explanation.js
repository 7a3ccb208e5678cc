import { box, element, small } from "../../js/ui/dom.js";
import { badge } from "../../js/ui/notice.js";
import { table } from "../../js/ui/table.js";
import { signalName, taskOf } from "../../js/words/catalog.js";
import { count, counted, roughPercent } from "../../js/words/format.js";

/** @import { Child } from "../../js/ui/dom.js" */
/** @import { Category, Check, Explanation, Item, Term } from "./types.js" */

const TERMS_SHOWN = 8;

/** @param {Explanation} explanation */
export function findings({ summary, peak, checks, spreading, words, hashtags, links, mix }) {
  const parts = [
    checks.length > 0 && part("Does it stand without…", checkTable(checks, peak.unit)),
    mix.length > 0 && part("The mix of posts at the peak", mixTable(mix, peak.signal)),
    words.length > 0 && part("Words that rose", termTable("Word", words)),
    hashtags.length > 0 && part("Hashtags that rose", termTable("Hashtag", hashtags)),
    links.length > 0 && part("Links that rose", termTable("Link", links)),
    spreading.length > 0 && part("Texts that are spreading", itemTable(spreading)),
  ];
  return [element("ul", { className: "summary" }, ...summary.map((sentence) => element("li", {}, sentence))), box("parts", ...parts)];
}

/** @type {(title: string, content: Child) => HTMLElement} */
const part = (title, content) => box("", element("h4", {}, title), content);

/** @type {(checks: Check[], unit: string) => HTMLElement} */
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
  const [name, things] = { accounts: ["The most active accounts", "accounts"], copies: ["Copies", "copied texts"], link: ["The top link", "links"], all: ["All of these"] }[without];
  return [name, things && small(removed > 0 ? counted(removed, things) : "There were none")];
}

/**
 * The peak's own task, and whatever else moved most.
 *
 * @type {(mix: Category[], signal: string) => HTMLElement}
 */
function mixTable(mix, signal) {
  const shift = (/** @type {Category} */ { share, usual_share }) => Math.abs(Math.asin(Math.sqrt(share)) - Math.asin(Math.sqrt(usual_share ?? 0)));
  const telling = mix.filter((category) => category.signal !== "suicide.off_topic");
  const own = telling.filter((category) => taskOf(category.signal) === taskOf(signal));
  const others = telling.filter((category) => !own.includes(category)).sort((a, b) => shift(b) - shift(a));
  const rows = [...own, ...others.slice(0, Math.max(2, 6 - own.length))];
  return table("The mix of posts", [{ title: "Signal (uncorrected)", cell: (category) => signalName(category.signal) }, ...shareColumns("Of posts")], rows);
}

/** @type {(kind: string, terms: Term[]) => HTMLElement} */
const termTable = (kind, terms) => table(`${kind}s that rose`, [{ title: kind, cell: ({ term }) => term }, ...shareColumns("Of authors")], terms.slice(0, TERMS_SHOWN));

/** @type {(title: string) => import("../../js/ui/table.js").Column<{share: number, usual_share: ?number}>[]} */
const shareColumns = (title) => [
  { title, cell: ({ share }) => [bar(share), roughPercent(share)], numeric: true },
  { title: "Before", cell: ({ usual_share }) => (usual_share === null ? "–" : roughPercent(usual_share)), numeric: true },
];

/** @param {number} share */
function bar(share) {
  const created = element("span", { className: "bar" });
  created.style.setProperty("--share", String(share));
  return created;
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
