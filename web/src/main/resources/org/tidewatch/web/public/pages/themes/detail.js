import { getTheme } from "../../js/api/themes.js";
import { course, courseKey } from "../../js/charts/course.js";
import { linkTo, linkToPage } from "../../js/shell/route.js";
import { may } from "../../js/shell/session.js";
import { signsTable } from "../../js/ui/coordination.js";
import { box, html, paragraph, small } from "../../js/ui/dom.js";
import { facts } from "../../js/ui/layout.js";
import { notice } from "../../js/ui/notice.js";
import { withBar } from "../../js/ui/share-bar.js";
import { table } from "../../js/ui/table.js";
import { isTooFew, partOf } from "../../js/words/bases.js";
import { signalName, topicName } from "../../js/words/catalog.js";
import { bucketName, count, counted, roughPercent } from "../../js/words/format.js";
import { languageName } from "../../js/words/slices.js";
import { themeBadges, themeTitle } from "../../js/words/themes.js";
import { actionsOn, catchText } from "./actions.js";

/** @import { Coordination, Period, Share, Theme } from "../../js/api/themes.js" */
/** @import { Context } from "../../js/shell/pages.js" */
/** @import { Child, Html } from "../../js/ui/dom.js" */

const ROWS_SHOWN = 8;
/** These say only that a task found nothing. */
const EMPTY_SIGNALS = ["suicide.off_topic", "sentiment.neutral"];

/**
 * One theme in the day or hour on show. An hour's theme may be too brief to be one of its day's.
 *
 * @type {(theme: Theme, period: Period, ofDay: Theme | undefined, context: Context) => Promise<Html[]>}
 */
export async function themeView(theme, period, ofDay, { dataSet, session, query }) {
  const detail = ofDay && (await getTheme(theme.id, { dataset: dataSet.id, topic: theme.topic, date: theme.date }));
  const grain = query.hour ? "hour" : "day";
  const analyst = may(session, "analyst");
  const head = box(
    "row apart head",
    box("stack tight", html`<h2 tabindex="-1">${themeTitle(theme)}</h2>`, html`<p class="muted">${topicName(theme.topic)} · ${bucketName(period.start, grain)}</p>`, box("row", ...themeBadges(theme), alertLink(ofDay))),
    ofDay && (analyst ? box("row", ...actionsOn(ofDay, dataSet.id)) : small("Making a topic, muting and example posts take the analyst role.")),
  );
  const courses = detail && box("parts", course(detail.days, "day", detail.period.start), detail.hours.some(({ authors }) => authors !== null) && course(detail.hours, "hour", query.hour ?? ""));
  return [
    html`<a class="back" href=${linkTo({ theme: "" })}>← All themes</a>`,
    section(head, figuresOf(theme, period), wordsOf(theme), courses, detail && courseKey(), !ofDay && notice("info", "A theme of this hour alone", "It is not among the day’s themes, so it has no course, examples or query.")),
    section(html`<h3>What its posts are like</h3>`, mixOf(theme, detail?.place_names ?? {}, period)),
    ...(ofDay ? [section(html`<h3>A crowd or a ring?</h3>`, grain === "hour" && small("This is about the theme’s whole day."), coordinationOf(ofDay.coordination))] : []),
    ...(ofDay?.query ? [section(html`<h3>A query that would follow it</h3>`, paragraph(html`<code>${ofDay.query.query}</code>`), small(catchText(ofDay.query)))] : []),
  ];
}

const section = (/** @type {Child[]} */ ...children) => html`<section class="card stack">${children}</section>`;

/** @param {Theme | undefined} theme */
const alertLink = (theme) => theme?.episode && html`<a href=${linkToPage("alerts", { episode: theme.episode, show: "all" })}>See its alert</a>`;

/** @type {(theme: Theme, period: Period) => Html} */
function figuresOf({ authors, expected_authors, posts, total }, period) {
  const about = period.read < period.posts ? "About " : "";
  return facts([
    ["Authors", about + count(authors), period.closed ? "" : "So far"],
    ["Expected", expected_authors === null ? "–" : count(expected_authors), expected_authors === null ? "Too little past" : "From its own past"],
    ["Posts", about + count(posts), `${isTooFew(total) ? "Of" : `${roughPercent(posts / total)} of`} ${counted(total, "posts")}`],
  ]);
}

/** @param {Theme} theme */
const wordsOf = ({ words }) =>
  words.length > 0
    ? html`<ul class="plain row words" aria-label="Typical words">${words.map((word) => html`<li><bdi>${word}</bdi></li>`)}</ul>`
    : html`<p class="muted">Its posts are alike in meaning, but no telling word has ten authors.</p>`;

/** @type {(theme: Theme, placeNames: Record<string, string>, period: Period) => Child} */
function mixOf({ mix }, placeNames, period) {
  const ofPosts = (/** @type {Share} */ { posts, base }) => `${count(posts)} of ${counted(base, "posts")}`;
  const signals = mix.signals.filter(({ name }) => !EMPTY_SIGNALS.includes(name));
  return [
    box(
      "parts",
      shareTable("Signal (uncorrected)", signals, signalName, ({ name, posts, base }) => partOf(name, posts, base)),
      box("stack", shareTable("Language", mix.languages, languageName, ofPosts), shareTable("Place that is named", mix.places, (code) => placeNames[code] ?? code, ofPosts)),
    ),
    small("A signal, language or place is listed only if ten authors stand behind it.", period.read < period.posts && " The counts are of the random part that was read."),
  ];
}

/** @type {(title: string, shares: Share[], nameOf: (name: string) => string, baseOf: (share: Share) => string) => Child} */
const shareTable = (title, shares, nameOf, baseOf) =>
  shares.length > 0 &&
  table(
    title,
    [
      { title, cell: (share) => [nameOf(share.name), small(baseOf(share))] },
      { title: "Share", cell: ({ posts, base }) => withBar(posts / base, base), numeric: true },
    ],
    shares.slice(0, ROWS_SHOWN),
  );

/** @type {(finding: ?Coordination) => Child} */
function coordinationOf(finding) {
  if (!finding) {
    return html`<p class="muted">Coordination was not tested. A replay that keeps no sample tests only emerging themes.</p>`;
  }
  return box("parts", html`<ul class="summary">${finding.summary.map((sentence) => html`<li>${sentence}</li>`)}</ul>`, signsTable(finding));
}
