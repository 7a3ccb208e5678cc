import { linkToPage } from "../../js/shell/route.js";
import { may } from "../../js/shell/session.js";
import { box, html, paragraph, small } from "../../js/ui/dom.js";
import { button } from "../../js/ui/form.js";
import { card, pageHeading } from "../../js/ui/layout.js";
import { emptyState, notice } from "../../js/ui/notice.js";
import { table } from "../../js/ui/table.js";
import { spelled } from "../../js/words/catalog.js";
import { stateOf } from "./counting.js";
import { askForDefinition } from "./editor.js";
import { KINDS } from "./types.js";

/** @import { Child } from "../../js/ui/dom.js" */
/** @import { Context } from "../../js/shell/pages.js" */
/** @import { Category, Kind } from "./types.js" */

export const LEAD = "Count something that the built-in signals do not, such as loneliness or doubt about a vaccine.";

/** @type {(categories: Category[], context: Context) => Child[]} */
export function listing(categories, { dataSet, session }) {
  const analyst = may(session, "analyst");
  const ways = Object.entries(KINDS).map(([kind, { name, start, about }]) =>
    card(`From ${name.toLowerCase()}`, paragraph(about), box("row", button(start, () => askForDefinition(dataSet.id, /** @type {Kind} */ (kind)), kind === "labels" ? "primary" : ""))),
  );
  return [
    pageHeading("Signals", LEAD),
    !analyst && notice("info", "You can read these", "Making a signal and counting it takes the analyst role."),
    categories.length === 0
      ? !analyst && emptyState("No signals of your own yet")
      : card(
          "Your signals",
          table(
            "Your signals",
            [
              { title: "Signal", cell: ({ name, definition }) => [html`<a href=${linkToPage("signals", { name })}>${spelled(name)}</a>`, small(definition.description)] },
              { title: "Made from", cell: ({ definition }) => KINDS[definition.kind].name },
              { title: "State", cell: stateOf },
            ],
            categories,
            ({ name }) => name,
          ),
        ),
    analyst && box("ways", ...ways),
  ];
}
