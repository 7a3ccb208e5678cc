// The team's checklist for an episode's kind.

import { Edit } from "../../js/api/edit.js";
import { linkToPage, reload } from "../../js/shell/route.js";
import { may } from "../../js/shell/session.js";
import { box, html, repeat, small } from "../../js/ui/dom.js";
import { causeOf, toast } from "../../js/ui/notice.js";
import { momentIn } from "../../js/words/format.js";

/** @import { Context } from "../../js/shell/pages.js" */
/** @import { Html } from "../../js/ui/dom.js" */
/** @import { Detail } from "./types.js" */

/** @type {(detail: Detail, context: Context) => Html} */
export function checklist({ episode, checklist: steps }, { dataSet, session }) {
  const analyst = may(session, "analyst");

  /** The box changes only once the tick is stored. @type {(event: Event, step: string, done: boolean) => Promise<void>} */
  const tick = async (event, step, done) => {
    event.preventDefault();
    await new Edit().send("POST", `episodes/${episode.id}/tick`, { dataset: dataSet.id }, { step, done }).catch((error) => toast(causeOf(error)));
    reload();
  };

  /** @param {Detail["checklist"][number]} item */
  const line = ({ step, ticked, ticked_by }) =>
    html`<li>
      <label class="check">
        <input type="checkbox" .checked=${Boolean(ticked)} ?disabled=${!analyst} @click=${(/** @type {Event} */ event) => tick(event, step, !ticked)}>
        <span>${step} ${ticked && small(`${ticked_by} · ${momentIn(ticked, dataSet.zone)}`)}</span>
      </label>
    </li>`;

  return html`${box("row apart", html`<h3>What to do</h3>`, analyst && html`<a href=${linkToPage("checklists", {})}>Edit the checklists</a>`)}
  ${steps.length > 0
    ? html`<ol class="checklist plain stack tight">${repeat(steps, ({ step }) => step, line)}</ol>`
    : html`<p class="muted">Your team has no checklist for “${episode.kind_name}”.</p>`}`;
}
