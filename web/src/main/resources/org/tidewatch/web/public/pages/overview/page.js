import { linkToPage } from "../../js/shell/route.js";
import { may } from "../../js/shell/session.js";
import { box, fill, html } from "../../js/ui/dom.js";
import { card } from "../../js/ui/layout.js";
import { seriesPicker, subjectOf } from "../../js/ui/series-picker.js";
import { toolbar } from "../../js/ui/toolbar.js";
import { episodeLink, needsAttention, warmUpNotice } from "../../js/words/episodes.js";
import { dateRange, zoneName } from "../../js/words/format.js";
import { changes, soundness, unusual } from "./answers.js";
import { inputsTable } from "./inputs.js";
import { DAYS_DRAWN, loadPicture } from "./picture.js";
import { progressOf } from "./progress.js";
import { closedAlarmItems, rejectItem, sourceItems } from "./sources.js";
import { taskChoice } from "./tasks.js";
import { tileGroups } from "./tiles.js";

/** @import { Collection, DataSet } from "../../js/api/types.js" */
/** @import { Html } from "../../js/ui/dom.js" */
/** @import { Picture } from "./picture.js" */

const ALERTS_SHOWN = 4;

/** @type {(root: HTMLElement) => import("../../js/shell/pages.js").Page} */
export function open(root) {
  const picker = seriesPicker(["topic", "source", "language", "split"]);
  const menus = toolbar("What the figures are of", picker.fields);

  return {
    async show({ dataSet, collection, session, query }) {
      const subject = subjectOf(query, dataSet);
      const progress = progressOf(dataSet);
      const picture = progress ? undefined : await loadPicture(dataSet, subject);
      const covered = await sourceItems(dataSet, collection, picture?.series.points ?? []);

      picker.show(subject, dataSet);
      menus.hidden = !picture;
      fill(
        root,
        box("page-heading", html`<div><h1>${dataSet.name}</h1><p>${extentOf(dataSet)}</p></div>`, menus),
        box("stack", progress, picture && warmUpNotice(picture.week)),
        box("answers", picture && [soundness(picture, dataSet, collection), unusual(picture), changes(picture)]),
        html`<div class="split">
          ${box("figures", picture && [box("row apart", periodOf(picture), taskChoice(picture, may(session, "analyst"))), tileGroups(picture)])}
          <aside class="stack">
            ${picture && card("Open alerts", box("", openAlerts(picture, dataSet)))}
            ${(picture || collection) && card("Coverage", html`<ul class="plain sources">${covered}</ul>`, collection && logsOf(collection))}
            ${card("Inputs", inputsTable(dataSet))}
          </aside>
        </div>`,
      );
    },
  };
}

/** @param {Collection} collection */
const logsOf = (collection) => [fold("Past collection alarms", closedAlarmItems(collection)), fold("Latest unreadable inputs", collection.rejects.map(rejectItem))];

/** @type {(summary: string, items: Html[]) => Html | false} */
const fold = (summary, items) => items.length > 0 && html`<details><summary>${summary}</summary><ul class="plain log">${items}</ul></details>`;

/** @param {DataSet} dataSet */
const extentOf = ({ first_day, last_day, zone }) => `${first_day && last_day ? `${dateRange(first_day, last_day)} · ` : ""}Times in ${zoneName(zone)}`;

/** @param {Picture} picture */
function periodOf({ week: { from, to, days } }) {
  const counted = days < 7 ? `, of which ${days} can be counted` : "";
  const lines = `Lines show up to ${DAYS_DRAWN / 7} weeks, with alerts shaded.`;
  const text = from && to ? ["Figures for ", html`<b>${dateRange(from, to)}</b>`, `, the last seven finished days${counted}. ${lines}`] : ["Rates appear once a day is over."];
  return html`<p class="muted">${text}</p>`;
}

/** @type {(picture: Picture, dataSet: DataSet) => (Html | false)[]} */
function openAlerts({ episodes }, dataSet) {
  const waiting = episodes.filter(needsAttention);
  const items = waiting.slice(0, ALERTS_SHOWN).map((episode) => html`<li>${episodeLink(episode, dataSet)}</li>`);
  return [
    items.length > 0 ? html`<ol class="episodes plain">${items}</ol>` : html`<p class="muted">None. An alert stays here until someone closes it.</p>`,
    waiting.length > ALERTS_SHOWN && html`<a href=${linkToPage("alerts")}>All ${waiting.length} open alerts</a>`,
  ];
}
