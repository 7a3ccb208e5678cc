import { get } from "../../js/api/client.js";
import { Edit } from "../../js/api/edit.js";
import { linkToPage, reload } from "../../js/shell/route.js";
import { may } from "../../js/shell/session.js";
import { ask } from "../../js/ui/dialog.js";
import { box, fill, html, paragraph, region, small } from "../../js/ui/dom.js";
import { button } from "../../js/ui/form.js";
import { card, pageHeading } from "../../js/ui/layout.js";
import { badge, emptyState, notice, toast } from "../../js/ui/notice.js";
import { table } from "../../js/ui/table.js";
import { counted } from "../../js/words/format.js";
import { editor } from "./editor.js";
import { copyOfPack, packList } from "./packs.js";
import { importSheet } from "./sheet.js";

/** @import { Context, Page } from "../../js/shell/pages.js" */
/** @import { Html } from "../../js/ui/dom.js" */
/** @typedef {{name: string, query: string, state: "counted" | "starting" | "stopping", in_settings: ?string, versions: number}} Topic */

const LONG_QUERY = 600;

/** Editors that hold typed text, by what they edit. Only Save and Cancel discard one; leaving the page does not. @type {Map<string, HTMLElement>} */
const drafts = new Map();

/** @type {(root: HTMLElement) => Page} */
export function open(root) {
  const [heading, remark, work, list] = [region(""), region(""), region(""), region("")];
  const packs = packList();
  fill(root, heading, remark, work, list, packs.element);
  /** @type {string | undefined} */
  let editing;

  return {
    async show(context) {
      const { dataSet, session, query } = context;
      /** @type {{fixed: ?string, topics: Topic[]}} */
      const { fixed, topics } = await get("topics", { dataset: dataSet.id });
      const analyst = may(session, "analyst");
      const topic = topics.find(({ name, state }) => name === query.edit && state !== "stopping");
      const add = html`<a href=${linkToPage("topics", { add: "yes" })} class="button primary">${fixed ? "Try a query" : "Add a topic"}</a>`;

      const sheet = !fixed && button("Import a sheet", () => importSheet(dataSet.id, topics));
      const copy = query.pack ? await copyOfPack(query.pack, query.words) : { name: "", query: query.query ?? "" };
      await packs.show(dataSet.id, topics, analyst && !fixed);

      const asked = JSON.stringify([dataSet.id, query.edit ?? Boolean(query.add), query.pack, query.words, query.query]);
      const switched = asked !== editing;
      if (switched) {
        editing = asked;
        work.hidden = !(analyst && (topic || query.add));
        const held = work.hidden ? null : (drafts.get(asked) ?? region("", editor(dataSet, topic, !fixed, () => drafts.delete(asked), copy)));
        work.oninput = () => held && drafts.set(asked, held);
        fill(work, held);
      }
      fill(heading, pageHeading("Topics", "A topic is a named query. Every signal is counted for each topic, and for all posts.", analyst && work.hidden && box("row", sheet, add)));
      const limit = fixed ?? (analyst ? null : "Changing them, and previewing a query, takes the analyst role.");
      fill(remark, limit && notice("info", fixed ? "These topics cannot change" : "You can read the topics", limit));
      remark.hidden = !limit;
      fill(list, topics.length > 0 ? listing(topics, context, !fixed) : emptyState("No topics yet", "Only all posts together are counted. A topic follows one subject, such as a heat wave or a strike."));
      if (switched) {
        work.querySelector(/** @type {"input"} */ ("input:not([readonly]), textarea"))?.focus();
      }
    },
  };
}

/** @type {(topics: Topic[], context: Context, editable: boolean) => Html} */
function listing(topics, { dataSet, session, collection }, editable) {
  const stateOf = (/** @type {Topic} */ { state }) =>
    state === "counted"
      ? badge("good", "Counted")
      : badge("caution", collection?.running === false ? "Waits for the next run" : state === "starting" ? "Starting" : "Stopping");

  const actionsOn = (/** @type {Topic} */ { name, query }) => {
    const verb = editable ? "Edit" : "Preview";
    const edit = html`<a href=${linkToPage("topics", { edit: name })} class="button quiet" aria-label="${verb} ${name}">${verb}</a>`;
    const remove = button("Remove", () => confirmRemoval(dataSet.id, name, query), "quiet", `Remove ${name}`);
    return box("row actions", edit, editable && remove);
  };

  const remarksOn = (/** @type {Topic} */ { query, in_settings, versions }) =>
    [
      /\bpack:/.test(query) && "Model-written pack",
      versions > 1 && `${versions} versions`,
      editable && in_settings && (in_settings === query ? "From the settings" : "Changed here; the settings differ"),
    ].filter(Boolean).join(" · ");

  return card(
    "Topics of this data set",
    table(
      "Topics",
      [
        {
          title: "Topic",
          cell: (topic) => [
            topic.versions > 0 ? html`<a href=${linkToPage("explore", { topic: topic.name })}>${topic.name}</a>` : topic.name,
            small(remarksOn(topic)),
          ],
        },
        { title: "Query", cell: ({ query }) => queryCell(query) },
        { title: "State", cell: stateOf },
        ...(may(session, "analyst") ? [{ title: "Actions", numeric: true, cell: (/** @type {Topic} */ topic) => topic.state !== "stopping" && actionsOn(topic) }] : []),
      ],
      topics,
      ({ name }) => name,
    ),
  );
}

/** @param {string} query */
const queryCell = (query) =>
  query.length > LONG_QUERY ? html`<details><summary>${counted(query.length, "characters")}</summary><code>${query}</code></details>` : html`<code>${query}</code>`;

/** @type {(dataset: string, name: string, query: string) => void} */
function confirmRemoval(dataset, name, query) {
  const edit = new Edit(query);
  ask(`Remove “${name}”?`, {
    fields: [paragraph("Counting and alerts for it stop. Its charts up to now are kept, but the time until it is added again may stay a gap.")],
    submit: "Remove",
    async onSubmit() {
      await edit.send("DELETE", "topics", { dataset, name });
      toast(`“${name}” is removed.`);
      reload();
    },
  });
}
