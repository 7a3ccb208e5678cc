// The form that reads an outcome from a file.

import { element } from "../../js/ui/dom.js";
import { field, select } from "../../js/ui/form.js";
import { pairsIn, tableUpload } from "../../js/ui/table-upload.js";

/**
 * @param {(result: {id: number, notes: string[]}) => unknown} onDone
 * @param {string} [replaces] the name of the outcome that the file takes the place of
 */
export function outcomeForm(onDone, replaces) {
  const input = (/** @type {string} */ name) => element("input", { name });
  return tableUpload({
    file: { label: "A table of dates and values", hint: "CSV or xlsx, with a row for each day, week or month. A date with no row is missing, not zero.", mostBytes: 20_000_000 },
    fields: [!replaces && field("Name", element("input", { name: "name", required: true, maxLength: 80 }), "Such as Helpline calls")],
    further: [
      field("Column of values", input("column"), "If several columns hold numbers"),
      field("Column of totals", input("total"), "Makes the values a share of it"),
      field("Only rows with", input("where"), "Such as region=North"),
      field("A date is its period’s", select("dated", [["", "Not needed"], ["start", "start"], ["end", "end"]]), "For a series that is not daily"),
      field("Date column", input("date_column")),
      field("Order of dates", select("date_order", [["", "From the file"], ["dmy", "dmy: day first"], ["mdy", "mdy: month first"], ["ymd", "ymd: year first"]])),
      field("Decimal mark", select("decimal_mark", [["", "From the file"], ["point", "point"], ["comma", "comma"]])),
      field("Sheet", input("sheet")),
      field("Encoding", input("encoding"), "If it is not UTF-8"),
    ],
    submit: replaces ? "Replace its values" : "Add the outcome",
    request: ({ where, name, ...reading }) => ({ path: "outcomes", body: { ...reading, name: replaces ?? name, replace: Boolean(replaces), where: pairsIn(where, "Only rows with") } }),
    onDone,
  });
}
