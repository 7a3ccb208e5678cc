import { get, send } from "../../js/api/client.js";
import { linkToPage, reload } from "../../js/shell/route.js";
import { ask, openDialog } from "../../js/ui/dialog.js";
import { box, element, html, paragraph } from "../../js/ui/dom.js";
import { button, field, select } from "../../js/ui/form.js";
import { card } from "../../js/ui/layout.js";
import { badge } from "../../js/ui/notice.js";
import { table } from "../../js/ui/table.js";
import { utc } from "./time.js";

/** @typedef {{name: string, role: string, created_by: string, expires: string, expired: boolean, last_used: ?string}} Token */

/** @type {import("../../js/ui/form.js").Option[]} */
const ROLES = [
  ["viewer", "Viewer: reads counts, scores texts"],
  ["analyst", "Analyst: also posts, alerts, topics"],
  ["admin", "Admin: everything"],
];

/** @type {import("../../js/ui/table.js").Column<Token>[]} */
const COLUMNS = [
  { title: "Name", cell: ({ name }) => name },
  { title: "Role", cell: ({ role }) => role },
  { title: "Made by", cell: (token) => token.created_by },
  { title: "Expires", cell: ({ expires, expired }) => (expired ? badge("caution", "Expired") : utc(expires)) },
  { title: "Last used", cell: (token) => (token.last_used ? utc(token.last_used) : "Never") },
  { title: "Action", cell: ({ name }) => button("Revoke", () => revoke(name), "", `Revoke ${name}`) },
];

export async function tokensCard() {
  /** @type {{tokens: Token[]}} */
  const { tokens } = await get("tokens");
  return card(
    "API tokens",
    tokens.length > 0 ? table("API tokens", COLUMNS, tokens, ({ name }) => name) : paragraph("There is none yet. Make one for each wall display, and each program that uses the API."),
    box("row", button("New token", create, "primary")),
  );
}

function create() {
  ask("New API token", {
    fields: [
      field("Name", element("input", { name: "name", required: true, autocomplete: "off" }), "The audit log shows it. Letters, digits, dots, dashes."),
      field("Role", select("role", ROLES)),
      field("Days until it expires", element("input", { name: "days", type: "number", value: "90", required: true })),
    ],
    submit: "Make the token",
    onSubmit: async ({ name, role, days }) => {
      const { token } = await send("POST", "tokens", {}, { name: name.trim(), role, days: Number(days) });
      const link = location.origin + linkToPage("", { token });
      const dialog = openDialog(
        "Copy the token now",
        paragraph("It is not stored, and cannot be shown again."),
        html`<code class="secret">${token}</code>`,
        role === "viewer" && paragraph("For a wall display, open this link there once. It stays open through restarts, while the token holds and for up to 400 days."),
        role === "viewer" && html`<code class="secret link">${link}</code>`,
        box(
          "row actions",
          button("Copy the token", () => navigator.clipboard.writeText(token)),
          role === "viewer" && button("Copy the link", () => navigator.clipboard.writeText(link)),
          button("Done", () => dialog.close(), "primary"),
        ),
      );
      reload();
    },
  });
}

/** @param {string} name */
function revoke(name) {
  ask(`Revoke “${name}”?`, {
    fields: [paragraph("Programs that use it are refused at once, and displays go blank. This cannot be undone.")],
    submit: "Revoke it",
    onSubmit: () => send("DELETE", `tokens/${encodeURIComponent(name)}`).then(reload),
  });
}
