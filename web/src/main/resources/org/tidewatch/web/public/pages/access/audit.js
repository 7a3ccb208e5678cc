import { get } from "../../js/api/client.js";
import { linkTo, navigate } from "../../js/shell/route.js";
import { box, element, html, paragraph } from "../../js/ui/dom.js";
import { field, form } from "../../js/ui/form.js";
import { card } from "../../js/ui/layout.js";
import { table } from "../../js/ui/table.js";
import { utc } from "./time.js";

/** @typedef {{time: string, actor: string, role: ?string, action: string, subject: string}} Entry */

/** @type {import("../../js/ui/table.js").Column<Entry>[]} */
const COLUMNS = [
  { title: "When", cell: ({ time }) => utc(time) },
  { title: "Who", cell: ({ actor }) => actor },
  { title: "Role", cell: ({ role }) => role ?? "none" },
  { title: "Action", cell: ({ action }) => action },
  { title: "Subject", cell: ({ subject }) => subject },
];

/** @param {Record<string, string | undefined>} query */
export async function auditCard({ search = "", before }) {
  /** @type {{entries: Entry[], older: ?number}} */
  const { entries, older } = await get("audit", { search, before });
  const nothing = search ? "No entry holds that text. Try a shorter one." : "Nothing is logged yet. Changes, sign-ins and each viewing of posts will appear here.";
  return card(
    "Audit log",
    form({
      fields: [field("Person, action or subject", element("input", { name: "search", type: "search", defaultValue: search }))],
      submit: "Search",
      onSubmit: (values) => navigate({ search: values.search.trim(), before: "" }),
    }),
    entries.length > 0 ? box("audit", table("Audit log", COLUMNS, entries)) : paragraph(nothing),
    box(
      "row",
      before !== undefined && html`<a href=${linkTo({ before: "" })}>Newest entries</a>`,
      older !== null && html`<a href=${linkTo({ before: older })}>Older entries</a>`,
    ),
  );
}
