// What an analyst can do with a theme.

import { get, send } from "../../js/api/client.js";
import { Edit } from "../../js/api/edit.js";
import { go, linkToPage, reload } from "../../js/shell/route.js";
import { ask } from "../../js/ui/dialog.js";
import { element, html, paragraph, small } from "../../js/ui/dom.js";
import { openExamples } from "../../js/ui/examples.js";
import { button, field } from "../../js/ui/form.js";
import { toast } from "../../js/ui/notice.js";
import { topicName } from "../../js/words/catalog.js";
import { count, counted } from "../../js/words/format.js";

/** @import { Theme } from "../../js/api/themes.js" */
/** @import { Child } from "../../js/ui/dom.js" */
/** @typedef {{fixed: ?string, topics: {name: string, query: string}[]}} Topics */

const LONGEST_NAME = 80;

/** @type {(theme: Theme, dataset: string) => Child[]} */
export const actionsOn = (theme, dataset) => [
  theme.query && button("Make it a topic…", () => offerTopic(theme, dataset), "primary"),
  button(theme.muted ? "Unmute" : "Mute", () => setMuted(theme.id, dataset, !theme.muted)),
  button("See example posts…", () => offerExamples(theme, dataset)),
];

/** @type {(id: string, dataset: string, muted: boolean) => Promise<void>} */
export async function setMuted(id, dataset, muted) {
  await send(muted ? "PUT" : "DELETE", `themes/${id}/mute`, { dataset });
  toast(muted ? "The theme is muted. It raises no new alert, and is in no digest." : "The theme is no longer muted.");
  reload();
}

/** @param {NonNullable<Theme["query"]>} query */
export const catchText = ({ caught, posts, others_caught, others }) =>
  `Tried on posts of that day, it catches ${count(caught)} of ${count(posts)} in the theme${others > 0 ? `, and ${count(others_caught)} of ${counted(others, "others")}` : ""}.`;

/** @type {(theme: Theme, dataset: string) => Promise<void>} */
async function offerTopic({ query: proposal, words, topic }, dataset) {
  /** @type {Topics} */
  const { fixed, topics } = await get("topics", { dataset });
  if (!proposal) {
    return;
  }
  // The proposal was tried within its topic, so outside it the figures would not hold.
  const within = topics.find(({ name }) => name === topic && name !== "all")?.query;
  const proposed = within ? `(${within}) AND (${proposal.query})` : proposal.query;
  const caught = small(catchText(proposal), within && ` It stays within “${topicName(topic)}”.`);
  if (fixed) {
    ask("A query for this theme", {
      fields: [paragraph(html`<code>${proposed}</code>`), caught, paragraph(fixed)],
      submit: "Try the query",
      onSubmit: () => go(linkToPage("topics", { add: "yes", query: proposed })),
    });
    return;
  }
  const name = element("input", { name: "name", value: freeName(words, topics), required: true, maxLength: LONGEST_NAME, autocomplete: "off" });
  const query = element("textarea", { name: "query", value: proposed, required: true, rows: 3, spellcheck: false });
  const remark = element("div", {}, caught);
  query.oninput = () => (remark.hidden = query.value !== proposed);
  const edit = new Edit(null);
  name.oninput = () => (edit.replaces = null);
  ask("Make it a topic", {
    fields: [field("Name", name), field("Query", query), remark, small("Counting starts within seconds, and takes in the last few days where their posts are still held.")],
    submit: "Add the topic",
    async onSubmit() {
      await edit.send(edit.replaces ? "PUT" : "POST", "topics", { dataset }, { name: name.value.trim(), query: query.value });
      toast(`“${name.value.trim()}” is saved.`);
      go(linkToPage("topics"));
    },
  });
}

/** The theme's first word or, if a topic has that name, as many words as it takes. @type {(words: string[], topics: Topics["topics"]) => string} */
function freeName(words, topics) {
  const names = words.map((_, i) => words.slice(0, i + 1).join(" ").replaceAll("#", "").slice(0, LONGEST_NAME));
  return names.find((name) => name !== "all" && !topics.some((topic) => topic.name === name)) ?? "";
}

/** @type {(theme: Theme, dataset: string) => void} */
function offerExamples({ id, topic, date }, dataset) {
  const load = async () => ({ drawn: "Drawn at random from the theme’s posts of this day, whatever their scores.", ...(await send("POST", `themes/${id}/examples`, { dataset, topic, date })) });
  openExamples(load, "Too few of its posts are held. Examples need ten authors, and posts are kept for a limited time.");
}
