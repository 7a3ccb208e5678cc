// Files for work to read. A request for work names them by the ids that they get here.

import { ApiError, addressOf, call, get } from "./client.js";

/** @typedef {{id: string, name: string, bytes: number}} Upload */

/** @type {() => Promise<{most_bytes: number, most_files: number}>} */
export const uploadLimits = () => get("uploads");

/**
 * Uses XMLHttpRequest, since fetch does not tell how much has been sent.
 *
 * @type {(file: File, onProgress: (bytes: number) => void, signal: AbortSignal) => Promise<Upload>}
 */
export const upload = (file, onProgress, signal) =>
  new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const request = new XMLHttpRequest();
    request.open("POST", addressOf("uploads", { name: file.name }));
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.responseType = "json";
    request.upload.onprogress = ({ loaded }) => onProgress(loaded);
    request.onloadend = () => {
      const { status, response } = request;
      const broken = status ? `The server answered with status ${status}.` : "It was not sent. Check that it is a file, and that Tidewatch is running.";
      return status === 201 ? resolve(response) : reject(new ApiError(response?.error ?? broken, status));
    };
    signal.onabort = () => request.abort();
    request.send(file);
  });

/** One that cannot be removed now expires in a day. @param {Upload} sent */
export const discard = (sent) => call(addressOf(`uploads/${sent.id}`), { method: "DELETE", keepalive: true }).catch(() => {});
