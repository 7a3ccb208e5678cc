import { get, send } from "../../js/api/client.js";
import { reload } from "../../js/shell/route.js";
import { paragraph } from "../../js/ui/dom.js";
import { button } from "../../js/ui/form.js";
import { card } from "../../js/ui/layout.js";
import { table } from "../../js/ui/table.js";
import { utc } from "./time.js";

/** @typedef {{name: string, role: string, expires: string}} SignedIn */

/** @type {import("../../js/ui/table.js").Column<SignedIn>[]} */
const COLUMNS = [
  { title: "Name", cell: ({ name }) => name },
  { title: "Role", cell: ({ role }) => role },
  { title: "Until", cell: ({ expires }) => utc(expires) },
  {
    title: "Action",
    cell: ({ name }) => button("End session", () => send("DELETE", "sessions", { name }).then(reload), "", `End session of ${name}`),
  },
];

export const sessionsCard = async () =>
  card(
    "Signed in",
    paragraph("Roles come from your sign-in provider. After changing one there, end the person’s session here."),
    table("People who are signed in", COLUMNS, (await get("sessions")).sessions),
  );
