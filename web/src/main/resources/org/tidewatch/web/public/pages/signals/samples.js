// The posts that a signal learns from and is tested on. They are labelled at Validate's desk.

import { queryString } from "../../js/api/client.js";
import { Edit } from "../../js/api/edit.js";
import { go, reload } from "../../js/shell/route.js";
import { may } from "../../js/shell/session.js";
import { ask } from "../../js/ui/dialog.js";
import { box, element, html, paragraph, small } from "../../js/ui/dom.js";
import { button, field } from "../../js/ui/form.js";
import { card } from "../../js/ui/layout.js";
import { table } from "../../js/ui/table.js";
import { count } from "../../js/words/format.js";
import { pathOf } from "./types.js";

/** @import { Child } from "../../js/ui/dom.js" */
/** @import { Context } from "../../js/shell/pages.js" */
/** @import { Detail, Sample } from "./types.js" */

const PURPOSES = { training: "Random training posts", picked: "Picked training posts", test: "Random test posts" };

const HINTS = {
  training: "The signal learns from these, and they set its thresholds.",
  test: "These only measure quality. The signal never learns from them.",
};

/** @type {(dataset: string, sample: number, action?: string) => string} */
const linkToSample = (dataset, sample, action) => `/${queryString({ page: "validate", dataset, sample, do: action })}`;

/** @type {(found: Detail, context: Context, busy: boolean) => Child} */
export function samples({ name, samples: drawn, report }, { dataSet, session }, busy) {
  const analyst = may(session, "analyst");
  const lacks = (/** @type {string} */ purpose) => !drawn.some((sample) => sample.purpose === purpose);
  const pick = () => new Edit().send("POST", `${pathOf(name)}/pick`, { dataset: dataSet.id }).then(reload);
  const toDesk = (/** @type {Sample} */ { id, dataset, closed }) =>
    closed ? "Finished" : analyst && html`<a href=${linkToSample(dataset, id, "label")} aria-label=${`Label sample ${id}`}>Label</a>`;
  return card(
    "1. Label posts",
    paragraph("Label training posts for the signal to learn from, and test posts to measure it. No post is ever in both. Text expires, by default after about a week, so train soon after labelling."),
    drawn.length > 0 &&
      table(
        "Samples",
        [
          { title: "Sample", cell: ({ id, dataset, dataset_name, purpose }) => [html`<a href=${linkToSample(dataset, id)}>${PURPOSES[purpose]}</a>`, small(`Sample ${id} · ${dataset_name}`)] },
          { title: "Labelled", numeric: true, cell: ({ labelled, size, lost }) => [`${count(labelled)} of ${count(size)}`, lost > 0 && small(`${count(lost)} with no text left`)] },
          { title: "Desk", cell: toDesk },
        ],
        drawn,
        ({ id }) => id,
      ),
    analyst &&
      box(
        "row",
        button("Draw training posts", () => askForSize(name, dataSet.id, "training"), lacks("training") ? "primary" : ""),
        button("Draw test posts", () => askForSize(name, dataSet.id, "test"), !lacks("training") && lacks("test") ? "primary" : ""),
        !busy && button("Pick the most informative posts", pick),
      ),
    analyst && small(`Picking adds up to 50 training posts: those ${report ? "that the trained signal is least sure of" : "nearest in meaning to your labels, which helps to find a rare one"}.`),
  );
}

/** @type {(name: string, dataset: string, purpose: "training" | "test") => void} */
function askForSize(name, dataset, purpose) {
  const edit = new Edit();
  ask(PURPOSES[purpose], {
    fields: [paragraph(HINTS[purpose]), field("Posts", element("input", { type: "number", name: "size", value: "200", min: "10", max: "5000", required: true }), "You may stop early: any first part of a sample is a random sample too.")],
    submit: "Draw",
    async onSubmit({ size }) {
      const { id } = await edit.send("POST", `${pathOf(name)}/samples`, { dataset }, { purpose, size: Number(size) });
      go(linkToSample(dataset, id, "label"));
    },
  });
}
