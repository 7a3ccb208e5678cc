import { box } from "./dom.js";
import { button } from "./form.js";
import { notice } from "./notice.js";

/** @import { Html } from "./dom.js" */

/**
 * Stands in for posts' text until the reader asks for it.
 *
 * @type {(action: string, onAccept: () => unknown) => Html}
 */
export function contentWarning(action, onAccept) {
  const warning = notice(
    "caution",
    "Content warning",
    "Posts may describe suicide, self-harm or violence, or be abusive. Stop whenever you need to. Handles and links are masked, and each viewing is logged.",
  );
  return box("stack tight", warning, box("row", button(action, onAccept)));
}
