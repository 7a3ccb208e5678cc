import { groupsIn, signalName, topicName } from "../words/catalog.js";
import { ANY, languageName, sourceName, valueName } from "../words/slices.js";
import { fill, html } from "./dom.js";
import { field, offer, select } from "./form.js";

/** @import { DataSet, Dimension } from "../api/types.js" */
/** @import { Subject } from "../charts/scene.js" */
/** @import { Option } from "./form.js" */

/**
 * Fills in the defaults, and replaces a topic or language that the chosen source lacks. A name that the data set never
 * had goes on to the server, which says what is wrong with it.
 *
 * @type {(asked: Record<string, string | undefined>, dataSet: DataSet) => Subject}
 */
export function subjectOf(asked, dataSet) {
  const { topic, source, language, split, signal } = asked;
  const { sources, topics, dimensions = [] } = dataSet;
  const chosen = sources.find(({ name }) => name === source) ?? sources[0];
  const elsewhere = {
    topic: topics.some(({ name }) => name === topic) && !chosen.topics.includes(topic ?? ""),
    language: sources.some(({ languages }) => languages.includes(language ?? "")) && !chosen.languages.includes(language ?? ""),
  };
  const divider = dimensions.find(({ name, languages }) => (asked[name] || ANY) !== ANY && languages[chosen.name]);
  const crossable = !divider || divider.languages[chosen.name].includes(language ?? "");
  return {
    topic: !topic || elsewhere.topic ? (chosen.topics[0] ?? "") : topic,
    source: source || chosen.name,
    language: !language || elsewhere.language || !crossable ? ANY : language,
    split: split || ANY,
    ...Object.fromEntries(dimensions.map(({ name }) => [name, name === divider?.name ? asked[name] : ANY])),
    signal: signal || "posts",
  };
}

/**
 * The one dimension beyond source and language in which a series has a value, if any.
 *
 * @type {(subject: Record<string, string>, dataSet: DataSet) => Dimension | undefined}
 */
export const dividerOf = (subject, { dimensions = [] }) => dimensions.find(({ name }) => (subject[name] ?? ANY) !== ANY);

/**
 * Menus for the parts of a series. One with nothing to choose from is hidden.
 *
  * @param {(keyof Subject)[]} parts with `split` come the menus of the data set's further dimensions
 */
export function seriesPicker(parts) {
  const labels = { signal: "Signal", topic: "Topic", source: "Source", language: "Language", split: "Group" };
  const menus = parts.map((part) => {
    const menu = select(part);
    return { part, menu, field: field(labels[part], menu) };
  });
  const splitField = menus.find(({ part }) => part === "split")?.field;
  /** @type {Map<string, {menu: HTMLSelectElement, field: HTMLElement}>} */
  const further = new Map();

  /** @type {(subject: Record<string, string>, dataSet: DataSet) => void} */
  function showFurther(subject, dataSet) {
    for (const { field: whole } of further.values()) {
      whole.hidden = true;
    }
    for (const dimension of dataSet.dimensions?.filter(({ name }) => name !== "split") ?? []) {
      let shown = further.get(dimension.name);
      if (!shown) {
        const menu = select(dimension.name);
        further.set(dimension.name, (shown = { menu, field: field(dimension.label, menu) }));
      }
      if (!shown.field.parentNode) {
        splitField?.after(shown.field);
      }
      const options = valuesOf(dimension, subject, dataSet);
      offer(shown.menu, options, subject[dimension.name]);
      shown.field.hidden = options.length < 2;
    }
  }

  return {
    fields: menus.map((menu) => menu.field),

    /** @type {(subject: Subject, dataSet: DataSet) => void} */
    show(subject, dataSet) {
      const options = optionsOf(subject, dataSet);
      showFurther(subject, dataSet);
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
  const crossed = dividerOf(subject, dataSet)?.languages[source.name];
  const split = dataSet.dimensions?.find(({ name }) => name === "split");
  const marked = (/** @type {string} */ name, /** @type {boolean} */ ended) => (ended ? `${name} (ended)` : name);
  return {
    topic: dataSet.topics.filter(({ name }) => source.topics.includes(name)).map(({ name, ended }) => [name, marked(topicName(name), ended)]),
    source: dataSet.sources.map(({ name, ended }) => [name, marked(sourceName(name, dataSet), ended)]),
    language: source.languages.filter((code) => crossed?.includes(code) ?? true).map((code) => [code, languageName(code)]),
    split: split ? valuesOf(split, subject, dataSet) : [[ANY, ANY]],
  };
}

/**
 * Only the whole is offered where the dimension does not divide the source, or while another one is chosen.
 *
 * @type {(dimension: Dimension, subject: Record<string, string>, dataSet: DataSet) => Option[]}
 */
function valuesOf(dimension, subject, dataSet) {
  const offered = dimension.languages[subject.source] && (dividerOf(subject, dataSet) ?? dimension) === dimension;
  return (offered ? inOrder(dimension) : [ANY]).map((value) => [value, valueName(value, dimension)]);
}

/** Countries by name, each before its regions. Other values keep their order, and come first. @param {Dimension} dimension */
function inOrder({ values, names }) {
  const keyOf = (/** @type {string} */ code) => (Object.hasOwn(names, code.slice(0, 2)) ? `${names[code.slice(0, 2)]}\t${code.length > 2 ? names[code] : ""}` : "");
  return [...values].sort((one, other) => keyOf(one).localeCompare(keyOf(other), "en"));
}
