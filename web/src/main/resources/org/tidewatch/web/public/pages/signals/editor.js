import { get } from "../../js/api/client.js";
import { Edit } from "../../js/api/edit.js";
import { go, linkToPage } from "../../js/shell/route.js";
import { ask } from "../../js/ui/dialog.js";
import { element } from "../../js/ui/dom.js";
import { field, select } from "../../js/ui/form.js";
import { spelled, topicName } from "../../js/words/catalog.js";
import { KINDS, pathOf } from "./types.js";

/** @import { DataSet } from "../../js/api/types.js" */
/** @import { Option } from "../../js/ui/form.js" */
/** @import { Category, Definition, Kind } from "./types.js" */

const LABEL_HINTS = {
  labels: "One on each line, up to nine. After a colon, say what it means. One label is enough for a yes-or-no question.",
  zero_shot: "One on each line. After a colon, write a sentence that such a post might say. If each post gets one label, add “other” for the rest.",
};

/** @type {(name: string, value: string, rows: number, placeholder: string, required?: boolean) => HTMLElement} */
const area = (name, value, rows, placeholder, required = true) => element("textarea", { name, value, rows, placeholder, required, dir: "auto" });

/** @param {string} text */
const linesOf = (text) => text.split("\n").filter((line) => line.trim());

/** @param {string} line */
function labelIn(line) {
  const [name, ...meaning] = line.split(/[:：]/);
  return { name, meaning: meaning.join(":") };
}

/** “Vaccine doubt” becomes vaccine_doubt. The server refuses what is still no name. @param {string} typed */
const nameFor = (typed) => typed.trim().toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replace(/[\s\p{P}]+/gu, "_");

/**
 * Fetches the topics afresh, since the button that opens this outlives the page's updates.
 *
 * @param {string} dataset
 * @param {Kind} kind
 * @param {Category} [stored] left out for a new one
 */
export async function askForDefinition(dataset, kind, stored) {
  /** @type {{datasets: DataSet[]}} */
  const { datasets } = await get("datasets");
  const now = stored?.definition;
  const edit = new Edit(now ?? null);
  const making = new Edit();
  const shown = now?.labels.map(({ name, meaning }) => (meaning ? `${name}: ${meaning}` : name)).join("\n") ?? "";
  ask(stored ? `Change ${spelled(stored.name)}` : `A new signal from ${KINDS[kind].name.toLowerCase()}`, {
    fields: [
      !stored && field("Name", element("input", { name: "name", required: true, maxLength: 40, pattern: ".*\\S.*", autocomplete: "off", placeholder: "Loneliness" }), "In Latin letters. Charts and exports use it, and it cannot change."),
      field("What it measures", element("input", { name: "description", value: now?.description ?? "", maxLength: 1000, autocomplete: "off" })),
      field("Posts", select("query", topicsOf(datasets.find(({ id }) => id === dataset), now), now?.query ?? ""), "The signal reads only these. For something rare, choose a topic in which it is common."),
      ...(kind === "dictionary"
        ? [field("Words", area("words", now?.words.join(", ") ?? "", 4, "lonely, all alone, nobody to talk to"), "Whole words or phrases, between commas or on lines of their own.")]
        : [
            field("Labels", area("labels", shown, 4, "lonely: I feel alone and have nobody to talk to"), LABEL_HINTS[kind]),
            field("Each post gets", select("exclusive", [["no", "Any number of these labels, or none"], ["yes", "Exactly one of these labels"]], now?.exclusive ? "yes" : "no")),
          ]),
      kind === "labels" && field("Guide", area("guide", now?.guide ?? "", 3, "Jokes and song lyrics do not count.", false), "Rules for the hard cases, one on each line. Coders see them beside each post."),
    ],
    submit: kind === "labels" ? "Save" : "Save and try",
    async onSubmit({ name: typed, description, query, words = "", labels = "", exclusive, guide }) {
      const name = stored?.name ?? nameFor(typed);
      const definition = { kind, description, query, guide, exclusive: exclusive === "yes", labels: linesOf(labels).map(labelIn), words: words.split(/[,\n，、]/) };
      await edit.send("PUT", pathOf(name), {}, { definition });
      if (kind !== "labels") {
        await making.send("POST", `${pathOf(name)}/make`, { dataset });
      }
      go(linkToPage("signals", { name }));
    },
  });
}

/** By their queries. @type {(dataSet?: DataSet, stored?: Definition) => Option[]} */
function topicsOf(dataSet, stored) {
  const topics = new Map([["", topicName("all")]]);
  for (const { name, ended, versions } of dataSet?.topics ?? []) {
    if (!ended) {
      topics.set(versions[versions.length - 1].query, topicName(name));
    }
  }
  return stored && !topics.has(stored.query) ? [...topics, [stored.query, stored.query]] : [...topics];
}
