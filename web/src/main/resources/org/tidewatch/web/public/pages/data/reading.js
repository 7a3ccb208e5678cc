// The fields that say how to read the files. Their labels are those that the server's messages use.

import { box, element, fill, html, region } from "../../js/ui/dom.js";
import { field, offer, select } from "../../js/ui/form.js";

/** @import { Option } from "../../js/ui/form.js" */
/** @import { Inspection } from "./types.js" */

const COLUMNS = { text: "Text column", time: "Time column", author: "Author column", id: "Id column", language: "Language column", repost: "Repost column" };
const PLACE_COLUMNS = { origin: "Origin column", latitude: "Latitude column", longitude: "Longitude column" };

/** @type {Option[]} */
const DATE_ORDERS = [
  ["", "Automatic"],
  ["dmy", "Day, month, year (dmy)"],
  ["mdy", "Month, day, year (mdy)"],
  ["ymd", "Year, month, day (ymd)"],
];

const ENCODINGS = ["utf-8", "windows-1252", "windows-1250", "windows-1251", "MacRoman", "Shift_JIS", "GB18030", "Big5", "EUC-KR"];

/** @type {Option[]} */
export const ZONES = [...new Set(["UTC", ...Intl.supportedValuesOf("timeZone")])].map((zone) => [zone, zone]);

/**
 * A menu of a table's columns. JSON has none, so there it is a field to type a path in.
 *
 * @type {(label: string, hint?: string) => {element: HTMLElement, value: () => string, offer: (names: string[], unchosen: string) => void}}
 */
function columnPicker(label, hint) {
  const menu = select("");
  const typed = element("input", { autocomplete: "off", spellcheck: false });
  const [asMenu, asText] = [field(label, menu, hint), field(label, typed, hint)];
  const holder = region("", asText);
  const value = () => (holder.contains(menu) ? menu.value : typed.value.trim());
  return {
    element: holder,
    value,
    offer(names, unchosen) {
      const chosen = value();
      const all = [...new Set([...names, chosen])].filter(Boolean);
      offer(menu, [["", unchosen], ...all.map((name) => /** @type {Option} */ ([name, name]))], chosen);
      typed.placeholder = unchosen;
      if (holder.contains(menu) && names.length === 0) {
        typed.value = chosen;
      }
      fill(holder, names.length > 0 ? asMenu : asText);
    },
  };
}

export function readingFields() {
  const [usual, places] = [COLUMNS, PLACE_COLUMNS].map((labels) => Object.entries(labels).map(([id, label]) => ({ id, ...columnPicker(label) })));
  const pickers = [...usual, ...places];
  const home = element("input", { maxLength: 2, autocomplete: "off", spellcheck: false });
  const split = columnPicker("Split by", "A column such as a region. Each of its values gets series too.");
  const encoding = element("input", { placeholder: "UTF-8", autocomplete: "off", spellcheck: false });
  const known = element("datalist", { id: "encodings" }, ...ENCODINGS.map((name) => html`<option value=${name}></option>`));
  encoding.setAttribute("list", known.id);
  const order = select("", DATE_ORDERS);
  const inputZone = select("", [["", "Automatic"], ...ZONES]);
  const rare = element(
    "details",
    {},
    html`<summary>Encoding and dates</summary>`,
    box(
      "fields",
      field("Encoding", encoding, "For text that is not UTF-8. Excel often writes windows-1252."),
      field("Order of dates", order, "For dates such as 03/04/2024."),
      field("Zone of the times", inputZone, "For times that are written with no offset."),
    ),
    known,
  );

  return {
    element: region(
      "stack",
      box("fields", ...usual.map((picker) => picker.element)),
      rare,
      html`<details>
        <summary>Places</summary>
        ${box("fields", ...places.map((picker) => picker.element), field("Home", home, "A country, such as AT, that settles ties between places of one name."))}
      </details>`,
    ),
    split: split.element,
    values: () => ({
      columns: Object.fromEntries([...pickers, { id: "split", ...split }].map(({ id, value }) => [id, value()]).filter(([, column]) => column)),
      encoding: encoding.value.trim() || null,
      home: home.value.trim() || null,
      date_order: order.value || null,
      input_zone: inputZone.value || null,
    }),
    /** @param {Inspection} found */
    adopt(found) {
      for (const picker of pickers) {
        const columns = [...new Set(found.formats.flatMap((format) => format.columns[picker.id] ?? []))];
        picker.offer(found.column_names, picker.value() ? "Automatic" : `Automatic: ${columns.join(", ") || "none"}`);
      }
      split.offer(found.column_names, "No split");
      rare.open ||= [found.refusal?.message, ...found.rejects].some((message) => /“(Encoding|Order of dates|Zone of the times)”/.test(message ?? ""));
    },
  };
}
