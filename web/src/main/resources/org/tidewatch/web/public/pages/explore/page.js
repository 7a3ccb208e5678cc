import { get } from "../../js/api/client.js";
import { Chart } from "../../js/charts/chart.js";
import { pngOf } from "../../js/charts/export.js";
import { key, marksIn } from "../../js/charts/key.js";
import { load } from "../../js/charts/load.js";
import { linkTo, navigate } from "../../js/shell/route.js";
import { may } from "../../js/shell/session.js";
import { box, element, fill, html, once, region } from "../../js/ui/dom.js";
import { download } from "../../js/ui/download.js";
import { button } from "../../js/ui/form.js";
import { card, pageHeading } from "../../js/ui/layout.js";
import { badge, emptyState, toast } from "../../js/ui/notice.js";
import { capitalized } from "../../js/words/catalog.js";
import { associationCard } from "./association.js";
import { addSeries, legend, lineLabel } from "./compare.js";
import { controls } from "./controls.js";
import { csvOf } from "./csv.js";
import { figureOf, standingOf } from "./figure.js";
import { imageOf } from "./image.js";
import { useLabels } from "./labels.js";
import { alertList, valueTable } from "./lists.js";
import { editNote, noteList } from "./notes.js";
import { footnote, whyEmpty, whyNoOutcome } from "./remarks.js";
import { viewOf } from "./view.js";

/** @import { Context, Page } from "../../js/shell/pages.js" */
/** @import { Figure } from "./figure.js" */

/** @type {(root: HTMLElement) => Page} */
export function open(root) {
  /** @type {Context & {view: import("./view.js").View, figure: Figure, from: ?string, to: ?string, outcome?: import("../../js/api/outcomes.js").Outcome}} */
  let shown;
  /** @type {{label: HTMLElement, chart: Chart}[]} */
  const panels = [];
  const inputs = controls();
  const [caption, above, charts, below, notes, alerts, values] = ["caption", "stack tight", "panels", "stack tight", "", "", ""].map((name) => region(name));
  const table = element("details", { className: "card values", ontoggle: () => showValues() }, html`<summary>The values as a table</summary>`, values);
  const note = (/** @type {?string} */ date) => may(shown.session, "analyst") && editNote({ date: date ?? "" }, shown.dataSet);
  const addNote = once(button("Add a note", () => note(shown.to)));
  const ownLabels = once(button("Use my labels…", () => useLabels(shown.figure.whole.lines[0], shown.dataSet.id)));
  const association = associationCard();
  const fileName = () => ["tidewatch", shown.dataSet.synthetic && "synthetic", shown.view.subjects[0].signal, shown.to].filter(Boolean).join("-");
  const actions = box(
    "row",
    button("Compare…", () => addSeries(shown.view, shown.dataSet)),
    ownLabels,
    button("Copy link", () => copyLink()),
    button("Download CSV", () => downloadTable()),
    button("Download image", async () => download(await pngOf(imageOf(shown.figure, shown.dataSet)), `${fileName()}.png`)),
    button("Download SVG", () => download(imageOf(shown.figure, shown.dataSet), `${fileName()}.svg`)),
  );
  const waiting = once(emptyState("Nothing is counted yet", "The chart appears here by itself. The Overview shows how far counting has come."));
  const body = region(
    "stack",
    inputs.menus,
    html`<section class="card stack figure">${box("row apart head", caption, actions)}${above}${charts}${below}${inputs.dates}</section>`,
    association.element,
    box("columns", html`<section class="card stack">${box("row apart", html`<h2>Notes</h2>`, addNote)}${notes}</section>`, card("Alerts", alerts)),
    table,
  );
  fill(root, pageHeading("Explore", "Drag across the chart to zoom. Every view has its own link."), waiting, body);

  /** With both dates, so that it shows the same days later on. */
  async function copyLink() {
    await navigator.clipboard.writeText(location.origin + linkTo({ from: shown.from, to: shown.to }));
    toast("The link is copied. It holds these dates, and no access token.");
  }

  /** The chart is drawn from counts alone, so the other figures are fetched for this. */
  async function downloadTable() {
    const { view, dataSet, outcome } = shown;
    const name = `${fileName()}.csv`;
    const fetched = await Promise.all(view.subjects.map((subject) => load(dataSet.id, subject, { ...view, figures: "all" })));
    download(csvOf(figureOf(fetched, [], view, dataSet, outcome).whole, dataSet), name);
  }

  /** An association takes shares or posts, so a chart of authors is tested by its posts. */
  function showAssociation() {
    const { view, dataSet, outcome, figure, session, from, to } = shown;
    const measure = view.unit === "share" ? "share" : "count";
    const series = { dataset: dataSet.id, ...view.subjects[0], measure };
    const signal = `“${figure.whole.lines[0].name}”, as ${measure === "share" ? "a share" : "a number of posts"}`;
    const question = outcome && may(session, "analyst") ? { outcome, signal, query: { ...series, from, to } } : undefined;
    association.show(question, JSON.stringify([series, from, to, outcome?.id, outcome?.added]));
  }

  const zoom = (/** @type {{from: string, to: string}} */ { from, to }) => navigate({ from, to: [to, shown.dataSet.last_day].sort()[0] });
  const showValues = () => fill(values, table.open && valueTable(shown.figure.whole));

  /** @param {Figure} figure */
  function showPanels({ panels: scenes }) {
    panels.splice(scenes.length).forEach(({ chart }) => chart.close());
    while (panels.length < scenes.length) {
      panels.push({ label: element("h3"), chart: new Chart({ onZoom: zoom, onPick: note }) });
    }
    fill(charts, panels.map(({ label, chart }) => box("", label, chart.element)));
    charts.classList.toggle("several", scenes.length > 1);
    scenes.forEach((scene, i) => {
      panels[i].label.hidden = scenes.length === 1;
      fill(panels[i].label, ...lineLabel(scene.lines[0]));
      panels[i].chart.show(scene);
    });
  }

  return {
    async show(context) {
      const { dataSet, session, query } = context;
      if (!dataSet.first_day) {
        [waiting.hidden, body.hidden] = [false, true];
        return;
      }
      const view = viewOf(query, dataSet);
      const [fetched, written, outcome] = await Promise.all([
        Promise.all(view.subjects.map((subject) => load(dataSet.id, subject, view))),
        session.role ? get("notes", { dataset: dataSet.id }) : { notes: [] },
        inputs.showOutcome(context),
      ]);
      const figure = figureOf(fetched, written.notes, view, dataSet, outcome);
      const { lines } = figure.whole;
      const standing = lines.length === 1 && standingOf(lines[0]);
      shown = { ...context, view, figure, outcome, from: fetched[0].series.from, to: fetched[0].series.to };

      [waiting.hidden, body.hidden, addNote.hidden] = [true, false, !may(session, "analyst")];
      ownLabels.hidden = addNote.hidden || view.subjects[0].signal === "posts";
      showAssociation();
      inputs.show(view, dataSet, fetched[0].series, figure.correctable);
      fill(
        caption,
        box("row", html`<h2>${figure.title}</h2>`, standing && badge(lines[0].corrected ? "good" : "neutral", capitalized(standing))),
        html`<p class="muted">${figure.subtitle}</p>`,
        ...figure.bases.map((base) => html`<p class="muted">${base}</p>`),
      );
      fill(above, lines.length > 1 && legend(lines), ...lines.map((line) => whyEmpty(line, figure.whole, dataSet)), query.outcome && whyNoOutcome(outcome, figure.whole));
      showPanels(figure);
      below.className = `stack tight hue-${lines[0].hue}`;
      fill(below, key(marksIn(figure.panels)), lines.length === 1 && footnote(lines[0], fetched[0], dataSet, view.unit));
      fill(notes, noteList(figure.whole.notes, dataSet, may(session, "analyst")));
      fill(alerts, alertList(figure.whole));
      showValues();
    },
    close: () => panels.forEach(({ chart }) => chart.close()),
  };
}
