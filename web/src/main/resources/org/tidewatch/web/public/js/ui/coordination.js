import { count } from "../words/format.js";
import { box, html, small } from "./dom.js";
import { badge } from "./notice.js";
import { table } from "./table.js";

/** @import { Coordination, Sign } from "../api/themes.js" */
/** @import { Html } from "./dom.js" */
/** @typedef {{name: string, sign: ?Sign}} Row */

const WORDINGS = {
  copied: "One text, copied",
  template: "One template, reworded",
  scripted: "A few texts, repeated",
  paraphrased: "One message, paraphrased",
};

/**
 * The signs of a ring, side by side. Empty where no wording is widely shared.
 *
 * @type {(finding: Coordination) => Html | null}
 */
export function signsTable({ group, read }) {
  if (!group) {
    return null;
  }
  /** @type {Row[]} */
  const rows = [
    { name: `Within ${group.minutes} minutes`, sign: group.bunched },
    { name: "Accounts not seen lately", sign: group.new_accounts },
    { name: "With one link", sign: group.shared_link.count > 1 ? group.shared_link : { ...group.shared_link, usual_total: 0 } },
  ];
  const signs = table(
    "Signs of coordination",
    [
      { title: "Sign", cell: ({ name }) => name },
      { title: "These posts", cell: figuresOf, numeric: true },
      { title: "Result", cell: ({ sign }) => (sign?.shown ? badge("caution", "Stands out") : badge("neutral", sign ? "No sign" : "Not tested")), numeric: true },
    ],
    rows,
  );
  const lead = `${WORDINGS[group.wording]}: ${count(group.posts)} of ${count(read)} posts read.`;
  return box("", html`<p>${lead}</p>`, signs, small("Signs are no proof of intent. An open campaign with a suggested text shows them too."));
}

/** @param {Row} row */
const figuresOf = ({ sign }) =>
  sign ? [`${count(sign.count)} of ${count(sign.total)}`, sign.usual_total > 0 && small(`others: ${count(sign.usual_count)} of ${count(sign.usual_total)}`)] : "–";
