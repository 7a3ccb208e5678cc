import { groupsIn, signalName, topicName } from "../words/catalog.js";
import { ANY, languageName, sourceName } from "../words/slices.js";
import { fill, html } from "./dom.js";
import { field, offer, select } from "./form.js";

/** @import { DataSet } from "../api/types.js" */
/** @import { Subject } from "../charts/scene.js" */
/** @import { Option } from "./form.js" */

/**
 * Fills in the defaults, and replaces a topic or language that the chosen source lacks. A name that the data set never
 * had goes on to the server, which says what is wrong with it.
 *
 * @type {(asked: Record<string, string | undefined>, dataSet: DataSet) => Subject}
 */
export function subjectOf({ topic, source, language, split, signal }, { sources, topics }) {
  const chosen = sources.find(({ name }) => name === source) ?? sources[0];
  const elsewhere = {
    topic: topics.some(({ name }) => name === topic) && !chosen.topics.includes(topic ?? ""),
    language: sources.some(({ languages }) => languages.includes(language ?? "")) && !chosen.languages.includes(language ?? ""),
  };
  return {
    topic: !topic || elsewhere.topic ? (chosen.topics[0] ?? "") : topic,
    source: source || chosen.name,
    // A replay counts its groups over all languages.
    language: !language || elsewhere.language || (split && split !== ANY) ? ANY : language,
    split: split || ANY,
    signal: signal || "posts",
  };
}

/**
 * Menus for the parts of a series. One with nothing to choose from is hidden.
 *
 * @param {(keyof Subject)[]} parts
 */
export function seriesPicker(parts) {
  const labels = { signal: "Signal", topic: "Topic", source: "Source", language: "Language", split: "Group" };
  const menus = parts.map((part) => {
    const menu = select(part);
    return { part, menu, field: field(labels[part], menu) };
  });
  return {
    fields: menus.map((menu) => menu.field),

    /** @type {(subject: Subject, dataSet: DataSet) => void} */
    show(subject, dataSet) {
      const options = optionsOf(subject, dataSet);
      for (const { part, menu, field: whole } of menus) {
        if (part !== "signal") {
          offer(menu, options[part], subject[part]);
          whole.hidden = part !== "topic" && options[part].length < 2;
        } else {
          offerSignals(menu, dataSet, subject.signal);
        }
      }
    },
  };
}

/** @type {(menu: HTMLSelectElement, dataSet: DataSet, chosen: string) => void} */
function offerSignals(menu, dataSet, chosen) {
  const option = (/** @type {string} */ id) => html`<option value=${id}>${signalName(id)}</option>`;
  fill(menu, option("posts"), groupsIn(dataSet).map(({ title, signals }) => html`<optgroup label=${title}>${signals.map(({ id }) => option(id))}</optgroup>`));
  if (menu.value !== chosen) {
    menu.value = chosen;
  }
}

/** @type {(subject: Subject, dataSet: DataSet) => Record<"topic" | "source" | "language" | "split", Option[]>} */
function optionsOf(subject, dataSet) {
  const source = dataSet.sources.find(({ name }) => name === subject.source) ?? dataSet.sources[0];
  const marked = (/** @type {string} */ name, /** @type {boolean} */ ended) => (ended ? `${name} (ended)` : name);
  return {
    topic: dataSet.topics.filter(({ name }) => source.topics.includes(name)).map(({ name, ended }) => [name, marked(topicName(name), ended)]),
    source: dataSet.sources.map(({ name, ended }) => [name, marked(sourceName(name, dataSet), ended)]),
    language: (subject.split === ANY ? source.languages : [ANY]).map((code) => [code, languageName(code)]),
    split: dataSet.splits.map((value) => [value, value === ANY ? "All groups" : value]),
  };
}
