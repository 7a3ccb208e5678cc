import { getOutcome, listOutcomes } from "../api/outcomes.js";
import { field, offer, select } from "./form.js";

/** @import { Context } from "../shell/pages.js" */

/** Chooses the outcome to draw on a chart. Put it in a toolbar, which keeps the choice in the address. */
export function outcomeMenu() {
  const menu = select("outcome");
  const whole = Object.assign(field("Outcome", menu), { hidden: true });
  return {
    field: whole,

    /** Returns the outcome that the address names. Guests are shown none. @param {Context} context */
    async show({ session, query }) {
      const outcomes = session.role ? await listOutcomes() : [];
      const chosen = outcomes.find(({ id }) => String(id) === query.outcome);
      offer(menu, [["", "None"], ...outcomes.map(({ id, name }) => /** @type {[string, string]} */ ([String(id), name]))], String(chosen?.id ?? ""));
      whole.hidden = outcomes.length === 0;
      return chosen && getOutcome(chosen);
    },
  };
}
