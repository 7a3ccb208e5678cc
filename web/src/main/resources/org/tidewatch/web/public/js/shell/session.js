import { call, get } from "../api/client.js";
import { byId, fill, html } from "../ui/dom.js";
import { button } from "../ui/form.js";
import { closePage } from "./pages.js";

/**
 * Who is looking. A guest, who may read generated data only, has no name or role.
 *
 * @typedef {"viewer" | "analyst" | "admin"} Role
 * @typedef {{name: ?string, role: ?Role, via: ?string, sign_in: ?string}} Session
 */

/** @type {(Role | null)[]} */
const ROLES = [null, "viewer", "analyst", "admin"];

/**
 * Whether to offer an action. The server decides whether it is allowed.
 *
 * @type {(session: Session, least: Role) => boolean}
 */
export const may = ({ role }, least) => ROLES.indexOf(role) >= ROLES.indexOf(least);

/** @type {(one: Session, other: Session) => boolean} */
export const isSame = (one, other) => one.name === other.name && one.role === other.role;

/** @returns {Promise<Session>} */
export const loadSession = () => get("me");

/** @param {Session} session */
export function showSession({ name, role, via }) {
  const named = via === "sign_in" || via === "api_token";
  fill(byId("user"), named && html`<span title="Role: ${role}">${name}</span>`, named && button("Sign out", signOut));
}

async function signOut() {
  /** @type {?{next: string}} */
  const answer = await call("/auth/sign-out", { method: "POST" });
  // The browser may keep this page for its Back button.
  closePage();
  location.replace(answer?.next ?? "/");
}
