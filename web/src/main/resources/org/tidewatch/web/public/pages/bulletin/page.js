import { get } from "../../js/api/client.js";
import { Edit } from "../../js/api/edit.js";
import { reload } from "../../js/shell/route.js";
import { may } from "../../js/shell/session.js";
import { ask } from "../../js/ui/dialog.js";
import { box, element, fill, once, region } from "../../js/ui/dom.js";
import { button, field, offer, select } from "../../js/ui/form.js";
import { pageHeading } from "../../js/ui/layout.js";
import { emptyState } from "../../js/ui/notice.js";
import { seriesPicker, subjectOf } from "../../js/ui/series-picker.js";
import { toolbar } from "../../js/ui/toolbar.js";
import { dateRange, plusDays } from "../../js/words/format.js";
import { sheet } from "./sheet.js";
import { ownWeek } from "./wording.js";

/** @import { Bulletin, Text } from "./types.js" */

/** A live data set changes every second, and its finished weeks hardly ever. */
const PAUSE_MILLIS = 20_000;

/** @type {(root: HTMLElement) => import("../../js/shell/pages.js").Page} */
export function open(root) {
  /** @type {{dataset: string, text: Text}} */
  let shown;
  let shownAt = 0;
  const picker = seriesPicker(["topic", "source"]);
  const week = select("week");
  const edit = once(button("Publisher and help line…", () => editText(shown.dataset, shown.text)));
  const printIt = element("button", { type: "button", className: "primary", onclick: () => print() }, "Print or save as PDF");
  const paper = region("");
  fill(
    root,
    pageHeading("Bulletin", "A weekly report to share outside the team. Small counts are withheld, and it holds no post or note."),
    // Another series may not have the chosen week.
    toolbar("Which bulletin", [field("Week", week), ...picker.fields, box("row", edit, printIt)], (name) => (name === "week" ? {} : { week: "" })),
    paper,
  );

  return {
    async show({ dataSet, session, query, navigated }) {
      if (!navigated && dataSet.kind !== "replay" && Date.now() < shownAt + PAUSE_MILLIS) {
        return;
      }
      const wholes = { ...dataSet, sources: dataSet.sources.filter(({ name }) => !dataSet.summed_sources.includes(name)) };
      const subject = subjectOf(query, wholes);
      /** @type {Bulletin} */
      const bulletin = await get("bulletin", { dataset: dataSet.id, topic: subject.topic, source: subject.source, week: query.week });
      const { issue, available, text } = bulletin;
      shown = { dataset: dataSet.id, text };
      shownAt = issue ? Date.now() : 0;
      picker.show(subject, wholes);
      offer(week, available.map((monday) => [monday, dateRange(monday, plusDays(monday, 6))]), issue ? ownWeek(issue).start : "");
      edit.hidden = !may(session, "analyst");
      printIt.disabled = week.disabled = !issue;
      fill(paper, issue ? sheet(bulletin, issue, dataSet) : emptyState("No week is over yet", "A bulletin covers Monday to Sunday. The first appears here after the first Sunday with data."));
    },
  };
}

/** @type {(dataset: string, text: Text) => void} */
function editText(dataset, { publisher, help }) {
  const edit = new Edit({ publisher, help });
  ask("Publisher and help line", {
    fields: [
      field("Publisher", element("input", { name: "publisher", value: publisher, maxLength: 120 }), "Your organisation, for the top of the page."),
      field("Local help", element("textarea", { name: "help", value: help, rows: 3, maxLength: 600 }), "The helplines of your readers’ region, with their hours. Check them before each issue."),
    ],
    submit: "Save",
    onSubmit: (values) => edit.send("PUT", "bulletin/text", { dataset }, values).then(reload),
  });
}
