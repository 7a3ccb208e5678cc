import { get } from "../../js/api/client.js";
import { Edit } from "../../js/api/edit.js";
import { go, linkToPage } from "../../js/shell/route.js";
import { ask } from "../../js/ui/dialog.js";
import { box, element, small } from "../../js/ui/dom.js";
import { field, offer, select } from "../../js/ui/form.js";
import { spelled, topicName } from "../../js/words/catalog.js";
import { dateOf, dateRange } from "../../js/words/format.js";
import { ANY, languageName, sourceName } from "../../js/words/slices.js";
import { GUIDES } from "./guides.js";

/** @import { DataSet } from "../../js/api/types.js" */

/**
 * Fetches the choices afresh, since the button that opens this outlives the page's updates.
 *
 * @param {string} dataset
 */
export async function askForSample(dataset) {
  /** @type {[{datasets: DataSet[]}, {held: ?{from: string, to: string}}]} */
  const [{ datasets }, { held }] = await Promise.all([get("datasets"), get("samples", { dataset })]);
  const dataSet = datasets.find(({ id }) => id === dataset);
  if (!dataSet || !held) {
    throw new Error("No posts are held to draw from any more.");
  }
  const source = select("source", dataSet.sources.map(({ name }) => [name, sourceName(name, dataSet)]));
  const [topic, language] = [select("topic"), select("language")];
  const offerSeries = () => {
    const { topics, languages } = dataSet.sources[source.selectedIndex];
    offer(topic, topics.map((name) => [name, topicName(name)]), topics.includes(topic.value) ? topic.value : topics[0]);
    offer(language, languages.map((code) => [code, languageName(code)]), ANY);
  };
  source.onchange = offerSeries;
  offerSeries();

  const custom = dataSet.custom_signals.map(({ name }) => name);
  const splits = dataSet.splits.filter((split) => split !== ANY);
  const edit = new Edit();
  ask("Draw a sample", {
    fields: [
      box(
        "pairs",
        field("What to check", select("task", [...Object.keys(GUIDES), ...custom].map((task) => [task, custom.includes(task) ? spelled(task) : GUIDES[task].title]))),
        field("Topic", topic),
        dataSet.sources.length > 1 && field("Source", source),
        dataSet.sources.some(({ languages }) => languages.length > 1) && field("Language", language),
        splits.length > 0 && field("Group", select("split", [[ANY, "All groups"], ...splits.map((split) => /** @type {[string, string]} */ ([split, split]))])),
      ),
      small("The labels will correct this series only. Suicide-related posts are rare among all posts, so check them within a topic where you can."),
      box("pairs", field("First day", element("input", { type: "date", name: "from" })), field("Last day", element("input", { type: "date", name: "to" }))),
      small(`Leave these empty for all that is held: ${dateRange(dateOf(held.from), dateOf(held.to))}. Set them to check the days of one event.`),
      field("Posts", element("input", { type: "number", name: "size", value: "400", min: "10", max: "5000", required: true }), "You may stop early: any first part of a sample is a random sample too."),
    ],
    submit: "Draw",
    async onSubmit({ size, from, to, ...series }) {
      const { id } = await edit.send("POST", "samples", { dataset }, { ...series, size: Number(size), from: from || null, to: to || null });
      go(linkToPage("validate", { sample: id }));
    },
  });
}
