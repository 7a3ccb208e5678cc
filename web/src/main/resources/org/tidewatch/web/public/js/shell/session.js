import { get } from "../api/client.js";
import { byId, fill, html } from "../ui/dom.js";
import { button } from "../ui/form.js";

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

/** @returns {Promise<Session>} */
export async function loadSession() {
  /** @type {Session} */
  const session = await get("me");
  const signedIn = session.via === "sign_in";
  const name = html`<span title="Role: ${session.role}">${session.name}</span>`;
  fill(byId("user"), signedIn && name, signedIn && button("Sign out", signOut));
  return session;
}

async function signOut() {
  await fetch("/auth/sign-out", { method: "POST", redirect: "manual" });
  location.assign("/?signed-out=yes");
}
