import { addressOf, get } from "../../js/api/client.js";
import { getSeries } from "../../js/api/series.js";
import { linkToPage, reload } from "../../js/shell/route.js";
import { element, fill, html, paragraph, region } from "../../js/ui/dom.js";
import { choose, field, segments } from "../../js/ui/form.js";
import { card, pageHeading } from "../../js/ui/layout.js";
import { emptyState } from "../../js/ui/notice.js";
import { seriesPicker, subjectOf } from "../../js/ui/series-picker.js";
import { toolbar } from "../../js/ui/toolbar.js";
import { dateRange } from "../../js/words/format.js";
import { charts } from "./charts.js";
import { SIGNALS } from "./signals.js";
import { domains, standing, summary } from "./tables.js";

/** @import { Page } from "../../js/shell/pages.js" */
/** @import { View } from "./types.js" */

/** A live data set changes every second, and each answer reads all the held posts about suicide. */
const FRESH_MILLIS = 20_000;

/** @type {(root: HTMLElement) => Page} */
export function open(root) {
  const series = seriesPicker(["topic", "source", "language"]);
  const grain = segments("By", "grain", [["day", "Day"], ["week", "Week"]]);
  const [first, last] = ["from", "to"].map((name) => element("input", { type: "date", name, min: "1900-01-01", max: "2999-12-31" }));
  const plots = charts();
  const [back, none, caveat, whole, sites] = ["", "", "", "", ""].map((name) => region(name));
  const download = element("a", { className: "button", download: "reporting.csv" }, "Download CSV");
  const menus = toolbar("Which posts are shown", [...series.fields, field("From", first), field("To", last), grain], (name) => (name === "grain" ? {} : { episode: "" }));
  const body = region("stack", caveat, whole, card("Over time", plots.element), sites);
  fill(root, pageHeading("Reporting", "How suicide is reported, by WHO’s guidance for the media: what can do harm, and what can protect.", download), back, menus, none, body);

  let shownAt = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let catchUp;

  return {
    async show({ dataSet, query, navigated }) {
      clearTimeout(catchUp);
      if (!navigated && Date.now() - shownAt < FRESH_MILLIS) {
        catchUp = setTimeout(reload, shownAt + FRESH_MILLIS - Date.now());
        return;
      }
      const subject = subjectOf({ topic: query.topic, source: query.source, language: query.language }, dataSet);
      const { topic, source, language } = subject;
      const asked = { dataset: dataSet.id, topic, source, language, grain: query.grain, from: query.from, to: query.to };
      /** @type {View} */
      const view = await get("reporting", asked);
      const { from, to, text } = view;
      const counts = text && (await getSeries({ ...asked, from, to, signal: SIGNALS.map(({ id }) => id).join() }));
      shownAt = Date.now();
      series.show(subject, dataSet);
      choose(grain, view.grain);
      if (document.activeElement !== first && document.activeElement !== last) {
        [first.value, last.value] = [from ?? "", to ?? ""];
      }
      download.href = addressOf("reporting", { ...asked, format: "csv" });
      fill(back, query.episode && paragraph(html`<a href=${linkToPage("alerts", { episode: query.episode })}>← The alert</a>`, " These are its days and its topic, in all places and groups."));
      [body.hidden, download.hidden, none.hidden] = [!counts, !counts, Boolean(counts)];
      if (!counts || !text || !from || !to) {
        fill(none, emptyState("Nothing was scored for reporting on these days", "Choose other days. The reporting signals come from the default model, and runs with another model or none do not have them."));
        return;
      }
      fill(caveat, standing(view));
      fill(whole, card(dateRange(from, to), ...summary(view, text)));
      plots.show(subject, counts, view);
      fill(sites, card("By news domain", ...domains(view)));
    },
    close() {
      clearTimeout(catchUp);
      plots.close();
    },
  };
}
