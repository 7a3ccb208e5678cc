import { get } from "../../js/api/client.js";
import { linkTo } from "../../js/shell/route.js";
import { element, fill, html, region, repeat } from "../../js/ui/dom.js";
import { choose, field, offer, segments, select } from "../../js/ui/form.js";
import { emptyState, notice } from "../../js/ui/notice.js";
import { toolbar } from "../../js/ui/toolbar.js";
import { topicName } from "../../js/words/catalog.js";
import { episodeLink, KINDS, needsAttention, warmUpNotice } from "../../js/words/episodes.js";
import { episodeView } from "./detail.js";

/** @import { DataSet, Episode } from "../../js/api/types.js" */
/** @import { Html } from "../../js/ui/dom.js" */
/** @import { Option } from "../../js/ui/form.js" */

/** @type {(root: HTMLElement) => import("../../js/shell/pages.js").Page} */
export function open(root) {
  const which = segments("Show", "show", [["", "To review"], ["closed", "Closed"], ["all", "All"]]);
  const [topic, kind, severity] = [select("topic"), select("kind"), select("severity")];
  const until = element("input", { type: "date", name: "to", min: "1900-01-01", max: "2999-12-31" });
  const [notices, none] = [region("stack tight"), region("")];
  const list = element("ol", { className: "card episodes plain", ariaLabel: "Alerts" });
  const view = episodeView();
  const desk = region("desk", list, none, view.element);
  const heading = html`<div class="page-heading">
    <div><h1>Alerts</h1><p>An alert is one event that rose well above what was expected. The most severe come first.</p></div>
    ${toolbar("Which alerts", [which, field("Kind", kind), field("Severity", severity), field("Topic", topic), field("Up to", until)], () => ({ episode: "" }))}
  </div>`;
  fill(root, heading, notices, desk);
  /** The episode on show when the address names none. It stays put as others arrive. @type {string | undefined} */
  let first;
  let filters = "";
  /** @type {string | undefined} */
  let asked;

  return {
    async show(context) {
      const { dataSet, query } = context;
      /** @type {[{episodes: Episode[], truncated: boolean}, Parameters<typeof warmUpNotice>[0]]} */
      const [{ episodes, truncated }, week] = await Promise.all([get("episodes", { dataset: dataSet.id, topic: query.topic, kind: query.kind, severity: query.severity, to: query.to }), warmingUp(dataSet)]);
      const listed = episodes.filter((episode) => query.show === "all" || needsAttention(episode) === (query.show !== "closed"));
      if (filters !== linkTo({ episode: "" })) {
        [filters, first] = [linkTo({ episode: "" }), undefined];
      }
      first ??= listed[0]?.id;
      const chosen = query.episode ?? first;
      desk.classList.toggle("chosen", Boolean(query.episode));
      if (chosen) {
        await view.show(chosen, context, episodes.flatMap(({ triage }) => triage.assignee ?? []));
      }

      choose(which, query.show ?? "");
      offer(kind, [["", "Every kind"], ...KINDS], query.kind ?? "");
      offer(severity, [["", "Every severity"], ["high", "High"], ["medium", "Medium"], ["low", "Low"]], query.severity ?? "");
      offer(topic, [["", "Every topic"], ...dataSet.topics.map(({ name }) => /** @type {Option} */ ([name, topicName(name)]))], query.topic ?? "");
      if (document.activeElement !== until) {
        until.value = query.to ?? "";
      }
      fill(notices, warmUpNotice(week), truncated && notice("info", `These are the latest ${episodes.length} alerts`, "For earlier ones, set a date under “Up to”."));
      const kept = { show: query.show, topic: query.topic, kind: query.kind, severity: query.severity, to: query.to };
      fill(list, html`${repeat(listed, ({ id }) => id, (episode) => html`<li>${episodeLink(episode, dataSet, kept, episode.id === chosen)}</li>`)}`);
      fill(none, listed.length === 0 && nothing(episodes.length > 0, query.show));
      [list.hidden, none.hidden, view.element.hidden] = [listed.length === 0, listed.length > 0, !chosen];
      if (query.episode && query.episode !== asked && root.checkVisibility()) {
        view.focus();
      }
      asked = query.episode;
    },
    close: view.close,
  };
}

/** @type {(dataSet: DataSet) => Promise<Parameters<typeof warmUpNotice>[0]>} */
const warmingUp = async ({ id, sources }) => (sources[0].topics.length > 0 ? get("overview", { dataset: id }) : { warming_up: {}, provisional_days: 0 });

/** @type {(others: boolean, show?: string) => Html} */
function nothing(others, show) {
  if (!others) {
    return emptyState("No alerts", "None has been raised that matches these choices. New ones appear here by themselves.");
  }
  return emptyState(show === "closed" ? "None is closed yet" : "Nothing to review", html`<a href=${linkTo({ show: "all", episode: "" })}>See all alerts</a>`);
}
