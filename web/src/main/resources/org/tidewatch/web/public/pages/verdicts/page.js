import { addressOf, get } from "../../js/api/client.js";
import { box, element, fill, html, region, small } from "../../js/ui/dom.js";
import { field, offer, select } from "../../js/ui/form.js";
import { card, facts } from "../../js/ui/layout.js";
import { emptyState } from "../../js/ui/notice.js";
import { table } from "../../js/ui/table.js";
import { toolbar } from "../../js/ui/toolbar.js";
import { capitalized, topicName } from "../../js/words/catalog.js";
import { KINDS } from "../../js/words/episodes.js";
import { count } from "../../js/words/format.js";

/** @import { Html } from "../../js/ui/dom.js" */
/** @import { Option } from "../../js/ui/form.js" */
/** @typedef {{kind: ?string, severity: ?string, judged: number, real: number, false_alarms: number, share_real: ?number, unjudged: number, withdrawn: number}} Row */

/** @type {(root: HTMLElement) => import("../../js/shell/pages.js").Page} */
export function open(root) {
  const topic = select("topic");
  const [from, to] = ["from", "to"].map((name) => element("input", { type: "date", name, min: "1900-01-01", max: "2999-12-31" }));
  const report = region("stack");
  const heading = html`<div class="page-heading">
    <div><h1>Verdicts</h1><p>How many alerts your team closed as real, by the kind and severity that they now have.</p></div>
    ${toolbar("Which alerts", [field("Topic", topic), field("Opened from", from), field("Up to", to)])}
  </div>`;
  fill(root, heading, report);

  return {
    async show({ dataSet, query }) {
      const asked = { dataset: dataSet.id, topic: query.topic, from: query.from, to: query.to };
      /** @type {{rows: Row[]}} */
      const { rows } = await get("verdicts", asked);
      offer(topic, [["", "Every topic"], ...dataSet.topics.map(({ name }) => /** @type {Option} */ ([name, topicName(name)]))], query.topic ?? "");
      for (const input of [from, to].filter((one) => one !== document.activeElement)) {
        input.value = query[input.name] ?? "";
      }
      fill(report, rows.length > 1 ? cards(rows, addressOf("verdicts", { ...asked, format: "csv" })) : emptyState("No alerts", "None has been raised that matches these choices."));
    },
  };
}

/** The last row is the whole. @type {(rows: Row[], download: string) => Html[]} */
function cards(rows, download) {
  const whole = rows[rows.length - 1];
  return [
    card(
      "All alerts",
      facts([
        ["Real", realOf(whole)],
        ["False", count(whole.false_alarms)],
        ["Not judged", count(whole.unjudged)],
        ["Withdrawn", count(whole.withdrawn), "Before any verdict"],
      ]),
      box("row apart", small("Shares are of the judged alerts alone. Those not judged may differ, and events that raised no alert are not counted."), html`<a href=${download} download>Download as CSV</a>`),
    ),
    card("By severity", counts("Severity", rows.filter(({ kind, severity }) => !kind && severity))),
    card("By kind", counts("Kind", rows.filter(({ kind, severity }) => kind && !severity))),
    card("By kind and severity", counts("Kind and severity", rows.filter(({ kind, severity }) => kind && severity))),
  ];
}

/** @param {Row} row */
const realOf = ({ real, judged, share_real }) => (share_real === null ? "None judged" : `${count(real)} of ${count(judged)} (${Math.round(100 * share_real)}%)`);

/** @param {Row} row */
const nameOf = ({ kind, severity }) => capitalized([KINDS.find(([id]) => id === kind)?.[1], severity].filter(Boolean).join(", "));

/** @type {(title: string, rows: Row[]) => Html} */
const counts = (title, rows) =>
  table(
    `Verdicts by ${title.toLowerCase()}`,
    [
      { title, cell: nameOf },
      { title: "Real, of those judged", cell: realOf, numeric: true },
      { title: "False", cell: (row) => count(row.false_alarms), numeric: true },
      { title: "Not judged", cell: (row) => count(row.unjudged), numeric: true },
      { title: "Withdrawn", cell: (row) => count(row.withdrawn), numeric: true },
    ],
    rows,
  );
