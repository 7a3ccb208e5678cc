// Every call to the API. A failure is thrown with the server's own sentence, which is fit to show.
// The server tells our requests from another site's by the headers that the browser adds, so they need no CSRF token.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Query empty values are left out */

const ROOT = "/api/v1";

export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if the server was not reached
   * @param {unknown} [current] the stored value, if a write was refused because it has changed
   */
  constructor(message, status, current) {
    super(message);
    this.status = status;
    this.current = current;
  }
}

/** @type {(path: string, query?: Query) => string} */
export const addressOf = (path, query = {}) => `${ROOT}/${path}${queryString(query)}`;

/** @type {(path: string, query?: Query) => Promise<any>} */
export const get = (path, query) => call(addressOf(path, query), {});

/** @type {(method: "POST" | "PUT" | "PATCH" | "DELETE", path: string, query?: Query, body?: object, headers?: Record<string, string>) => Promise<any>} */
export const send = (method, path, query, body, headers) =>
  call(addressOf(path, query), {
    method,
    headers: { ...headers, ...(body && { "Content-Type": "application/json" }) },
    body: body && JSON.stringify(body),
  });

/** @param {Query} query */
export function queryString(query) {
  const given = Object.entries(query).filter(([, value]) => (value ?? "") !== "");
  return given.length > 0 ? `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : "";
}

/** @type {(address: string, request: RequestInit) => Promise<any>} */
export async function call(address, request) {
  const response = await fetch(address, request).catch(() => {
    throw new ApiError("Tidewatch is not answering. Check that it is still running; this page reconnects by itself.", 0);
  });
  if (!response.ok) {
    const body = await response.json().catch(() => ({}));
    throw new ApiError(body.error ?? `The server answered with status ${response.status}.`, response.status, body.current);
  }
  return response.status === 204 ? null : response.json();
}
