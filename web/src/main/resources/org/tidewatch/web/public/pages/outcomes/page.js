import { send } from "../../js/api/client.js";
import { listOutcomes } from "../../js/api/outcomes.js";
import { linkToPage } from "../../js/shell/route.js";
import { may } from "../../js/shell/session.js";
import { ask, openDialog } from "../../js/ui/dialog.js";
import { box, element, fill, html, paragraph, region, repeat, small } from "../../js/ui/dom.js";
import { button } from "../../js/ui/form.js";
import { card, pageHeading } from "../../js/ui/layout.js";
import { emptyState, notice } from "../../js/ui/notice.js";
import { counted, dateRange, fullDate } from "../../js/words/format.js";
import { outcomeForm } from "./add.js";

/** @import { About } from "../../js/api/outcomes.js" */
/** @import { Page } from "../../js/shell/pages.js" */

/** @type {(root: HTMLElement) => Page} */
export function open(root) {
  const [listing, adding, remarks] = [region(""), region(""), element("div", { role: "status" })];
  /** @type {ReturnType<typeof outcomeForm> | undefined} */
  let form;
  let mayEdit = false;
  fill(root, pageHeading("Outcomes", "Series from outside, such as helpline calls. Draw one on a chart in Explore, and test there whether it moves with a signal."), remarks, listing, adding);

  /** @param {{notes: string[]}} result */
  async function stored({ notes }) {
    await refresh();
    fill(remarks, notes.length > 0 ? notice("caution", "Stored, with remarks on the file", notes.map((note) => small(note))) : notice("good", "The outcome is stored"));
    remarks.scrollIntoView({ block: "nearest" });
  }

  /** @param {About} outcome */
  function replace({ name }) {
    const again = outcomeForm((result) => stored(result).then(() => dialog.close()), name);
    const dialog = openDialog(`Replace ${name}`, paragraph("The file takes the place of all its values. Links to it keep working."), again.element, box("row actions", button("Cancel", () => dialog.close())));
    dialog.addEventListener("close", again.close);
  }

  /** @param {About} outcome */
  const remove = ({ id, name }) =>
    ask(`Delete ${name}?`, {
      fields: [paragraph("It will be gone from everyone’s charts.")],
      submit: "Delete",
      async onSubmit() {
        await send("DELETE", `outcomes/${id}`);
        fill(remarks);
        await refresh();
      },
    });

  /** @param {About} outcome */
  const actions = (outcome) =>
    box(
      "row",
      html`<a href=${linkToPage("explore", { outcome: outcome.id })} aria-label="Show on a chart: ${outcome.name}">Show on a chart</a>`,
      mayEdit && [button("Replace…", () => replace(outcome), "quiet", `Replace ${outcome.name}`), button("Delete…", () => remove(outcome), "quiet", `Delete ${outcome.name}`)],
    );

  /** @param {About} outcome */
  const entry = (outcome) => html`<li class="row apart">
    <div>
      <h3>${outcome.name}</h3>
      ${small(`${dateRange(outcome.first_day, outcome.last_day)} · ${counted(outcome.periods, `${outcome.period}s`)} with a value`)}
      ${small(`From ${outcome.file}, added by ${outcome.author} on ${fullDate(outcome.added)}`)}
    </div>
    ${actions(outcome)}
  </li>`;

  async function refresh() {
    const outcomes = await listOutcomes();
    fill(
      listing,
      outcomes.length > 0
        ? card("Stored outcomes", html`<ul class="stack plain">${repeat(outcomes, ({ id }) => id, entry)}</ul>`)
        : emptyState("No outcome yet", mayEdit ? "Add one below. The whole team will see it." : "An analyst can add one."),
    );
  }

  return {
    async show({ session, navigated }) {
      mayEdit = may(session, "analyst");
      if (mayEdit && !form) {
        form = outcomeForm(stored);
        form.element.addEventListener("submit", () => fill(remarks));
        fill(adding, card("Add an outcome", form.element));
      }
      if (!session.role) {
        fill(listing, emptyState("Outcomes are the team’s own", "Open the link that Tidewatch printed when it started, or sign in."));
      } else if (navigated) {
        await refresh();
      }
    },
    close: () => form?.close(),
  };
}
