// Keeps one person from counting as two coders.

import { Edit } from "../../js/api/edit.js";
import { reload } from "../../js/shell/route.js";
import { ask } from "../../js/ui/dialog.js";
import { element, html, paragraph, small } from "../../js/ui/dom.js";
import { field, select } from "../../js/ui/form.js";
import { count } from "../../js/words/format.js";

/** @import { Option } from "../../js/ui/form.js" */
/** @import { Progress } from "./sample.js" */

/** @type {(coders: Progress[]) => Option[]} */
const optionsOf = (coders) => coders.map(({ coder, labelled }) => [coder, `${coder} (${count(labelled)} labelled)`]);

/**
 * Asks someone who gave an unknown name whether they are a known coder. `onAnswer` gets that coder, or null.
 *
 * @type {(name: string, coders: Progress[], onAnswer: (known: ?string) => void) => void}
 */
export function askWho(name, coders, onAnswer) {
  const choice = (/** @type {Option} */ [value, label]) => html`<label class="check">${element("input", { type: "radio", name: "who", value, required: true })}${label}</label>`;
  const dialog = ask("Have you labelled this sample before?", {
    fields: [
      html`<fieldset class="stack tight">
        <legend>Who are you?</legend>
        ${optionsOf(coders).map(choice)} ${choice(["", `${name}, a new coder`])}
      </fieldset>`,
      small("A new coder starts from the first post, and is compared with the others."),
    ],
    submit: "Go on",
    onSubmit({ who }) {
      dialog.close();
      onAnswer(who || null);
    },
  });
}

/** @type {(dataset: string, id: number, coders: Progress[]) => void} */
export function askToMerge(dataset, id, coders) {
  const options = optionsOf(coders.toSorted((one, other) => other.labelled - one.labelled));
  const edit = new Edit();
  ask("Merge two names", {
    fields: [
      paragraph("Use this if one person has labelled under two names."),
      field("Name to keep", select("into", options, options[0][0])),
      field("Name to drop", Object.assign(select("coder", [["", "Choose a name"], ...options]), { required: true }), "Its labels move to the other name. Where both labelled a post, its label is deleted. This cannot be undone."),
    ],
    submit: "Merge",
    onSubmit: (names) => edit.send("POST", `samples/${id}/merge-coders`, { dataset }, names).then(reload),
  });
}
