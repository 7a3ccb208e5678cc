// What an alert's page shows of themes.

import { getTheme, getThemes } from "../../js/api/themes.js";
import { course, courseKey } from "../../js/charts/course.js";
import { box, paragraph, small } from "../../js/ui/dom.js";
import { withBar } from "../../js/ui/share-bar.js";
import { table } from "../../js/ui/table.js";
import { count, counted, dateOf } from "../../js/words/format.js";
import { themeLink, themeTitle } from "../../js/words/themes.js";

/** @import { Peak } from "../../js/api/types.js" */
/** @import { Child } from "../../js/ui/dom.js" */
/** @import { RiseThemes } from "./types.js" */

const STORIES_SHOWN = 5;
const KINDS = {
  one_story: "One story holds at least half of the added posts.",
  several_stories: "Several stories together hold at least half of the added posts.",
  repeated: "At least half of the added posts repeat a text, or come from a few accounts.",
  separate_posts: "Many separate posts: stories hold less than half of the added ones.",
  too_few: "Too few authors to tell. A story needs ten, in the rise and before it.",
};

/**
 * A theme has no series, so its alert shows this in place of the chart.
 *
 * @type {(dataset: string, topic: string, id: string, peak: Peak) => Promise<Child>}
 */
export async function courseOfTheme(dataset, topic, id, { from }) {
  const scope = { dataset, topic, date: dateOf(from) };
  if (!(await getThemes(scope)).themes.some((theme) => theme.id === id)) {
    return small("The theme is no longer among that day’s, since its posts have changed.");
  }
  const { theme, period, days } = await getTheme(id, scope);
  return box("stack tight", paragraph("The theme: ", themeLink(theme, 8)), course(days, "day", period.start), courseKey());
}

/** @param {RiseThemes} themes */
export function themesOfRise({ kind, read, stories }) {
  const listed = table(
    "Themes at the peak",
    [
      { title: "Theme", cell: (story) => [themeTitle(story), small(`${count(story.posts)} of ${counted(read, "posts")} read, by ${counted(story.authors, "authors")}`)] },
      { title: "Share", cell: ({ posts }) => withBar(posts / read, read), numeric: true },
    ],
    stories.slice(0, STORIES_SHOWN),
  );
  return box("", paragraph(KINDS[kind]), stories.length > 0 && listed);
}
