import { get } from "../../js/api/client.js";
import { Edit } from "../../js/api/edit.js";
import { reload } from "../../js/shell/route.js";
import { may } from "../../js/shell/session.js";
import { ask } from "../../js/ui/dialog.js";
import { box, element, fill, html } from "../../js/ui/dom.js";
import { button, field } from "../../js/ui/form.js";
import { pageHeading } from "../../js/ui/layout.js";
import { toast } from "../../js/ui/notice.js";

/** @typedef {{kind: string, kind_name: string, steps: string[]}} Checklist */

const LEAD = "What your team does about each kind of alert, in every data set. The steps appear on the alert’s page and in its messages.";

/** @type {(root: HTMLElement) => import("../../js/shell/pages.js").Page} */
export const open = (root) => ({
  async show({ session }) {
    /** @type {{checklists: Checklist[]}} */
    const { checklists } = session.role ? await get("checklists") : { checklists: [] };
    const cards = checklists.map((checklist) => cardOf(checklist, may(session, "analyst")));
    fill(root, pageHeading("Checklists", LEAD), session.role ? cards : html`<p class="muted">They are shown to the team only.</p>`);
  },
});

/** @type {(checklist: Checklist, editable: boolean) => import("../../js/ui/dom.js").Html} */
const cardOf = (checklist, editable) =>
  html`<section class="card stack tight">
    ${box("row apart", html`<h2>${checklist.kind_name}</h2>`, editable && button("Edit…", () => edit(checklist), "", `Edit the checklist for ${checklist.kind_name}`))}
    ${checklist.steps.length > 0 ? html`<ol>${checklist.steps.map((step) => html`<li>${step}</li>`)}</ol>` : html`<p class="muted">No steps yet.</p>`}
  </section>`;

/** @param {Checklist} checklist */
function edit({ kind, kind_name, steps }) {
  const change = new Edit(steps);
  const area = element("textarea", { name: "text", rows: 8, value: steps.join("\n") });
  ask(`Checklist: ${kind_name}`, {
    fields: [field("Steps", area, "One on each line, 15 at most. They go to every recipient. A step whose words change loses its ticks.")],
    submit: "Save",
    onSubmit: async ({ text }) => {
      await change.send("PUT", `checklists/${kind}`, {}, { steps: text.split(/[\r\n]+/).filter((line) => line.trim()) });
      toast("The checklist is saved.");
      reload();
    },
  });
}
