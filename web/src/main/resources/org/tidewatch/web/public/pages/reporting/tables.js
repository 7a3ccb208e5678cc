import { linkToPage } from "../../js/shell/route.js";
import { html, paragraph, small } from "../../js/ui/dom.js";
import { notice } from "../../js/ui/notice.js";
import { table } from "../../js/ui/table.js";
import { count, counted, fullDate, moment, share } from "../../js/words/format.js";
import { SIGNALS } from "./signals.js";

/** @import { Child } from "../../js/ui/dom.js" */
/** @import { Column } from "../../js/ui/table.js" */
/** @import { Signal } from "../../js/words/catalog.js" */
/** @import { Domain, Figures, Interval, View } from "./types.js" */

const MOST_DOMAINS = 100;

/** @type {(figures: Figures, signal: string, about?: boolean) => Child} */
function figure({ total, signals }, signal, about = false) {
  const { count: posts, share: part } = signals[signal];
  return posts === null ? "Withheld" : [part === null ? "–" : share(part), small(`${about ? "about " : ""}${count(posts)} of ${count(total)}`)];
}

/** @type {(measured?: ?Interval) => Child} */
const quality = (measured) => (measured ? [share(measured.value), small(`${share(measured.low)} to ${share(measured.high)}`)] : "Not measured");

/** What people have not checked. @param {View} view */
export function standing({ validation }) {
  const unmeasured = SIGNALS.filter(({ id }) => !validation[id]?.precision || !validation[id].recall);
  const validate = html`<a href=${linkToPage("validate")}>label a sample in Validate</a>`;
  if (unmeasured.length === 0) {
    return notice("info", "Headlines have no validation by people", "Your team’s labels measure the model on the posts’ own text.");
  }
  const which = unmeasured.length === SIGNALS.length ? "these labels" : unmeasured.map(({ name }) => `“${name}”`).join(", ");
  return notice("caution", "No validation by people", `Nobody has measured both precision and recall here for ${which}, or for headlines. The bundled model learned them from a language model’s labels. To measure them on posts, `, validate, ".");
}

/** @type {(view: View, text: Figures) => Child[]} */
export function summary({ held, validation, score_sample: drawn }, text) {
  /** @type {(Column<Signal> | null)[]} */
  const columns = [
    { title: "The post", cell: ({ name }) => name },
    { title: "By its own text", cell: ({ id }) => figure(text, id), numeric: true },
    held && { title: "With its link’s headline", cell: ({ id }) => figure(held.figures, id, held.estimated), numeric: true },
    { title: "Precision", cell: ({ id }) => quality(validation[id]?.precision), numeric: true },
    { title: "Recall", cell: ({ id }) => quality(validation[id]?.recall), numeric: true },
  ];
  const samples = [...new Set(Object.values(validation).flatMap(({ sample }) => sample ?? []))];
  return [
    drawn !== null &&
      notice("info", `Beside the topics, ${share(drawn)} of all posts were scored`, "The counts of “All posts” are those of that random sample. A topic has all its posts, but those that match it only by a headline come from the sample alone."),
    table("Shares of suicide-related posts", columns.filter((column) => column !== null), SIGNALS),
    paragraph(
      small(
        "Shares of suicide-related posts, uncorrected, without reposts. A share needs ten posts. ",
        held &&
          `The column with headlines counts the posts that are held, from ${moment(held.from)}${held.estimated ? ", estimated from a sample" : ""}. There a post also counts by its link’s headline, even with no text of its own. ${counted(held.headlines, "posts")} had a headline about suicide. `,
        "Precision is how many of the counted posts people agreed with, and recall how many of theirs the model found, with 95% intervals. ",
        ...samples.map((id) => html`<a href=${linkToPage("validate", { sample: id })}>Sample ${id}</a> `),
      ),
    ),
  ];
}

/** @type {(view: View) => Child[]} */
export function domains({ held, held_since: since }) {
  const reach = since
    ? `Domains and headlines reach back to ${fullDate(since)}, since they are deleted with the posts’ text.`
    : "No posts are held, so there are no domains or headlines. They are deleted with the posts’ text, and a replay has them only if it kept a sample.";
  if (!held) {
    return [paragraph(reach)];
  }
  /** @type {Column<Domain>[]} */
  const columns = [
    { title: "Domain", cell: ({ domain }) => domain },
    { title: "Suicide-related posts", cell: ({ figures }) => `About ${count(figures.total)}`, numeric: true },
    ...SIGNALS.map(({ id, name }) => ({ title: name, cell: (/** @type {Domain} */ { figures }) => figure(figures, id, true), numeric: true })),
  ];
  return [
    paragraph(`Posts from ${moment(held.from)}. ${reach}`),
    held.domains.length > 0
      ? table("News domains", columns, held.domains.slice(0, MOST_DOMAINS), ({ domain }) => domain)
      : paragraph("No news domain was shared by ten authors on one day in the suicide-related posts that are held."),
    held.domains.length > MOST_DOMAINS && paragraph(`These are the ${MOST_DOMAINS} most shared of ${count(held.domains.length)}. The download has all.`),
    paragraph(
      small(
        "The figures describe posts and headlines. Tidewatch does not read the articles, which may give a helpline further down. A domain or a count is shown only if ten authors stand behind it on one day, so “Withheld” may be zero or may be more than ten. Counts are rounded to 5. Platforms, link shorteners, blog hosts and profile pages are left out; any other site is taken for a news site.",
      ),
    ),
  ];
}
