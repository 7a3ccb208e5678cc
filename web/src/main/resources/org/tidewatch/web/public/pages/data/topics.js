import { box, element, fill, html, once, region, repeat, small } from "../../js/ui/dom.js";
import { button, field } from "../../js/ui/form.js";

/** @import { DataSet } from "../../js/api/types.js" */
/** @typedef {{name: HTMLInputElement, query: HTMLInputElement, element: HTMLElement}} Row */

/** @param {DataSet} [dataSet] */
const topicsOf = (dataSet) =>
  (dataSet?.topics ?? []).filter(({ name, ended }) => name !== "all" && !ended).map(({ name, versions }) => ({ name, query: versions.at(-1)?.query ?? "" }));

/** The topics to count: those of the live run, or with none those of the newest data set that has any, or new ones. */
export function topicFields() {
  /** @type {Row[]} */
  let rows = [];
  /** @type {DataSet | undefined} */
  let lender;
  const list = region("stack tight");
  const adder = once(button("Add a topic", () => add({ name: "", query: "" }).name.focus()));

  /** @param {{name: string, query: string}} topic */
  function add(topic) {
    const name = element("input", { value: topic.name, autocomplete: "off" });
    const query = element("input", { value: topic.query, autocomplete: "off", spellcheck: false });
    const row = { name, query, element: region("topic") };
    const remove = () => {
      rows = rows.filter((other) => other !== row);
      draw();
      adder.focus();
    };
    fill(row.element, field("Topic", name), field("Query", query), button("Remove", remove, "quiet", "Remove this topic"));
    rows.push(row);
    draw();
    return row;
  }

  function borrow() {
    const written = rows.map(({ name }) => name.value.trim());
    topicsOf(lender).filter(({ name }) => !written.includes(name)).forEach(add);
  }

  function draw() {
    fill(
      list,
      html`${repeat(rows, (row) => row, (row) => row.element)}`,
      box("row", lender && button(lender.kind === "live" ? "Take the live topics" : `Take the topics of “${lender.name}”`, borrow), adder),
    );
  }

  draw();
  return {
    element: element(
      "fieldset",
      { className: "stack tight" },
      html`<legend>Topics</legend>`,
      small("All posts are always counted. A topic adds series for those that match a query, such as ", html`<code>storm* OR "heat wave"</code>`, ", or a model-written pack, such as ", html`<code>pack:heat</code>`, "."),
      list,
    ),
    values: () => rows.map(({ name, query }) => ({ name: name.value.trim(), query: query.value.trim() })).filter(({ name, query }) => name || query),
    /** @param {DataSet[]} dataSets */
    knowOf(dataSets) {
      const lenders = dataSets.filter((dataSet) => topicsOf(dataSet).length > 0);
      lender = lenders.find(({ kind }) => kind === "live") ?? lenders[0];
      draw();
    },
  };
}
