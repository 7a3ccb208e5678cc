// The team's steps on an episode, and their record.

import { Edit } from "../../js/api/edit.js";
import { reload } from "../../js/shell/route.js";
import { ask } from "../../js/ui/dialog.js";
import { box, element, html, paragraph, small } from "../../js/ui/dom.js";
import { button, field } from "../../js/ui/form.js";
import { toast } from "../../js/ui/notice.js";
import { momentIn } from "../../js/words/format.js";

/** @import { Episode } from "../../js/api/types.js" */
/** @import { Context } from "../../js/shell/pages.js" */
/** @import { Html } from "../../js/ui/dom.js" */
/** @import { Step } from "./types.js" */

const LONGEST_NOTE = 4000;

/** @type {(episode: Episode, context: Context, people: string[]) => (Html | false)[]} */
export function steps({ id, triage }, { dataSet, session }, people) {
  /** @type {(edit: Edit, step: string, message: string, body?: object) => Promise<void>} */
  const take = async (edit, step, message, body) => {
    await edit.send("POST", `episodes/${id}/${step}`, { dataset: dataSet.id }, body);
    toast(message);
    reload();
  };

  const assign = () => {
    const edit = new Edit(triage.assignee);
    const names = new Set([...(session.via === "sign_in" ? [session.name ?? ""] : []), ...people]);
    const known = element("datalist", { id: "people" }, ...[...names].map((value) => html`<option value=${value}></option>`));
    const name = element("input", { name: "assignee", value: triage.assignee ?? "", maxLength: 200, autocomplete: "off" });
    name.setAttribute("list", known.id);
    ask("Assign this alert", {
      fields: [field("Person or team", name, "Leave it empty to assign it to nobody. No message is sent."), known],
      submit: "Assign",
      onSubmit: ({ assignee }) => take(edit, "assign", assignee.trim() ? `Assigned to ${assignee}.` : "Assigned to nobody.", { assignee }),
    });
  };

  const note = () => {
    const edit = new Edit();
    ask("Add a note", {
      fields: [field("Note", noteArea(true), "It stays on the record, so quote no post and name no private person.")],
      submit: "Save",
      onSubmit: ({ text }) => take(edit, "notes", "The note is saved.", { text }),
    });
  };

  const close = () => {
    const edit = new Edit(triage.verdict);
    ask("Close this alert", {
      fields: [
        html`<fieldset class="stack tight">
          <legend>What was it?</legend>
          ${verdictChoice("real", "Real", "Posting really changed, for a reason worth knowing.")}
          ${verdictChoice("false", "False alarm", "Chance, spam, a fault in collection, or the model’s mistake.")}
        </fieldset>`,
        field("Why (optional)", noteArea(false)),
      ],
      submit: "Close the alert",
      onSubmit: ({ verdict, text }) => take(edit, "close", `Closed as ${verdict}.`, { verdict, note: text }),
    });
  };

  return [
    triage.status === "new" && button("Acknowledge", () => take(new Edit(), "acknowledge", "Acknowledged."), "primary"),
    triage.status === "closed" ? button("Reopen", () => take(new Edit(triage.verdict), "reopen", "Reopened.")) : button("Close…", close, triage.status === "new" ? "" : "primary"),
    button("Assign…", assign),
    button("Add a note…", note),
  ];
}

/** @type {(history: Step[], zone: string) => Html} */
export function record(history, zone) {
  const items = history.map(({ time, actor, action, detail }) => {
    const deed = { acknowledge: "Acknowledged", assign: `Assigned to ${detail || "nobody"}`, note: detail, close: `Closed as ${detail}`, reopen: detail ? `Reopened. ${detail}` : "Reopened", tick: `Done: ${detail}`, untick: `Not done after all: ${detail}` }[action];
    return html`<li class=${action}>${paragraph(deed)}${small(`${actor} · ${momentIn(time, zone)}`)}</li>`;
  });
  return items.length > 0 ? html`<ol class="history plain">${items}</ol>` : html`<p class="muted">Nobody has acted on this alert yet.</p>`;
}

/** @param {boolean} required */
const noteArea = (required) => element("textarea", { name: "text", rows: 4, maxLength: LONGEST_NOTE, required });

/** @type {(value: string, name: string, meaning: string) => Html} */
const verdictChoice = (value, name, meaning) =>
  html`<label class="check">${element("input", { type: "radio", name: "verdict", value, required: true })}${box("", html`<strong>${name}</strong>`, " ", small(meaning))}</label>`;
