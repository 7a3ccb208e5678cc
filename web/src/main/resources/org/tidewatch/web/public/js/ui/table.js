import { html, repeat } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * @template Row
 * @typedef {{title: string, cell: (row: Row) => Child, numeric?: boolean}} Column
 */

/**
 * The first column names its row. A table that is too wide scrolls, by keyboard too.
 *
 * @template Row
 * @param {string} name for screen readers
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {(row: Row, index: number) => unknown} keyOf keeps the focus with its row while others come and go
 */
export function table(name, columns, rows, keyOf = (_, index) => index) {
  const classOf = (/** @type {Column<Row>} */ column) => (column.numeric ? "number" : "");
  const [first, ...others] = columns;
  const line = (/** @type {Row} */ row) => html`<tr>
    <th scope="row" class=${classOf(first)}>${first.cell(row)}</th>
    ${others.map((column) => html`<td class=${classOf(column)}>${column.cell(row)}</td>`)}
  </tr>`;
  return html`<div class="table" role="group" aria-label=${name} tabindex="0">
    <table>
      <thead><tr>${columns.map((column) => html`<th scope="col" class=${classOf(column)}>${column.title}</th>`)}</tr></thead>
      <tbody>${repeat(rows, keyOf, line)}</tbody>
    </table>
  </div>`;
}
