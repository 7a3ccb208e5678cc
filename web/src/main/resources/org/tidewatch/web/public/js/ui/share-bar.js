import { isTooFew } from "../words/bases.js";
import { roughPercent } from "../words/format.js";
import { html } from "./dom.js";

/** A share in a table's cell, unless its base is too small. @type {(share: number, total: number) => import("./dom.js").Child} */
export function withBar(share, total) {
  if (isTooFew(total)) {
    return "Too few";
  }
  return [html`<span class="bar" .style=${`--share: ${share}`}></span>`, roughPercent(share)];
}
