import { html } from "../ui/dom.js";
import { overlayLabel } from "./outcome.js";
import { bucketsOf } from "./scene.js";

/** @import { Scene } from "./scene.js" */

/**
 * The marks that these charts really have.
 *
 * @param {Scene[]} scenes
 * @returns {{kind: string, text: string}[]}
 */
export function marksIn(scenes) {
  const buckets = scenes.flatMap(bucketsOf);
  const overlay = scenes[0]?.overlay;
  const ranged = scenes.flatMap((scene) => scene.lines).filter((line) => line.steps.some((step) => step.range));
  return [
    { kind: "expected", text: "Expected range (95%)", shown: ranged.some((line) => !line.corrected) },
    { kind: "interval", text: "95% interval", shown: ranged.some((line) => line.corrected) },
    { kind: "alert", text: "Alert", shown: buckets.some((bucket) => bucket.alert) },
    { kind: "provisional", text: "Provisional", shown: buckets.some((bucket) => bucket.provisional) },
    { kind: "partial", text: "Partly collected", shown: buckets.some((bucket) => bucket.partial) },
    { kind: "few", text: "Too few posts for a share", shown: buckets.some((bucket) => bucket.few) },
    { kind: "few", text: "Withheld: too few authors", shown: buckets.some((bucket) => bucket.withheld) },
    { kind: "gap", text: "Not collected", shown: buckets.some((bucket) => bucket.missing) },
    { kind: "seeded", text: "Seeded from an archive", shown: buckets.some((bucket) => bucket.seeded) },
    { kind: "version", text: "Model, query or sources changed", shown: buckets.some((bucket) => bucket.newVersion) },
    { kind: "outcome", text: overlay ? overlayLabel(overlay) : "", shown: Boolean(overlay) },
  ].filter(({ shown }) => shown);
}

/** @param {{kind: string, text: string}[]} marks */
export const key = (marks) =>
  marks.length > 0 &&
  html`<ul class="key plain" aria-label="Key">
    ${marks.map(({ kind, text }) => html`<li><span class="key-${kind}"></span>${text}</li>`)}
  </ul>`;
