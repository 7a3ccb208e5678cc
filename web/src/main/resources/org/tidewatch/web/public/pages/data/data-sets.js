import { linkToPage } from "../../js/shell/route.js";
import { may } from "../../js/shell/session.js";
import { box, html, paragraph, repeat, small } from "../../js/ui/dom.js";
import { button } from "../../js/ui/form.js";
import { badge } from "../../js/ui/notice.js";
import { counted, dateRange, zoneName } from "../../js/words/format.js";
import { askToDelete, askToExport, askToRename, askToVerify } from "./dialogs.js";

/** @import { DataSet } from "../../js/api/types.js" */
/** @import { Session } from "../../js/shell/session.js" */

/** @typedef {{onWork: (work: import("../../js/api/work.js").Work) => void, onDeleted: () => void}} Listeners */

/** @type {(dataSets: DataSet[], session: Session, listeners: Listeners) => import("../../js/ui/dom.js").Html} */
export const dataSetList = (dataSets, session, listeners) =>
  dataSets.length === 0
    ? paragraph("There is none yet.")
    : html`<ul class="plain items">${repeat(dataSets, ({ id }) => id, (dataSet) => item(dataSet, session, listeners))}</ul>`;

/** @type {(dataSet: DataSet, session: Session, listeners: Listeners) => import("../../js/ui/dom.js").Html} */
function item(dataSet, session, { onWork, onDeleted }) {
  const { id, name, kind, first_day, last_day } = dataSet;
  const finished = kind === "replay" && dataSet.state === "done";
  const unfinished = kind === "replay" && !finished;
  const analyst = may(session, "analyst");
  const posts = dataSet.accounts.find(({ outcome }) => outcome === "counted")?.inputs ?? 0;
  const days = first_day && last_day ? `${dateRange(first_day, last_day)} (${zoneName(dataSet.zone)})` : "No days yet";
  const topics = dataSet.topics.filter((topic) => topic.name !== "all" && !topic.ended).length;
  /** @type {(label: string, action: () => unknown) => import("../../js/ui/dom.js").Html} */
  const act = (label, action) => button(label, action, "quiet", `${label} ${name}`);
  return html`<li class="row apart">
    <div>
      <a href=${linkToPage("overview", { dataset: id })}><strong>${name}</strong></a>
      ${kind === "live" && badge("good", "Live")} ${dataSet.synthetic && badge("caution", "Synthetic")} ${unfinished && badge("neutral", "Not finished")}
      <div>${small([days, counted(posts, "posts") + (unfinished ? " so far" : ""), ...(topics > 0 ? [counted(topics, "topics")] : [])].join(" · "))}</div>
    </div>
    ${box(
      "row",
      may(session, "viewer") && !unfinished && act("Export", () => askToExport(dataSet, analyst && finished)),
      analyst && finished && act("Rename", () => askToRename(dataSet)),
      analyst && finished && act("Verify", () => askToVerify(dataSet, onWork)),
      analyst && kind !== "live" && act("Delete", () => askToDelete(dataSet, onDeleted)),
    )}
  </li>`;
}
