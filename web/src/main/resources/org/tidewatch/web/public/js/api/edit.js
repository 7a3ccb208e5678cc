// How every page changes the team's work. An edit can be sent again after any failure and takes effect once, and it
// never replaces a colleague's change that the user has not seen.

import { ApiError, send } from "./client.js";

/** @import { Query } from "./client.js" */

/** The stored value is no longer the one that the edit began with. The message says what it is now. */
export class Conflict extends Error {
  /**
   * @param {string} message
   * @param {unknown} current that value
   * @param {() => void} overrule lets the edit replace that value when it is sent again
   */
  constructor(message, current, overrule) {
    super(message);
    this.current = current;
    this.overrule = overrule;
  }
}

/** Make one when a form opens, and use it for each attempt. */
export class Edit {
  // randomUUID is missing where a team's server has no HTTPS.
  #key = crypto.getRandomValues(new Uint32Array(4)).join("-");

  /** @param {unknown} [replaces] the value that the user was shown, or null for none. Left out where the edit only adds */
  constructor(replaces) {
    this.replaces = replaces;
  }

  /** @type {(method: "POST" | "PUT" | "DELETE", path: string, query: Query, body?: object) => Promise<any>} */
  async send(method, path, query, body) {
    try {
      return await send(method, path, query, { ...body, replaces: this.replaces }, { "Idempotency-Key": this.#key });
    } catch (error) {
      if (error instanceof ApiError && error.current !== undefined) {
        throw new Conflict(error.message, error.current, () => (this.replaces = error.current));
      }
      throw error;
    }
  }
}
