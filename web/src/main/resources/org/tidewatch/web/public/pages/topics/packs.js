import { get } from "../../js/api/client.js";
import { Edit } from "../../js/api/edit.js";
import { linkToPage, reload } from "../../js/shell/route.js";
import { openDialog } from "../../js/ui/dialog.js";
import { box, element, fill, html, paragraph, region, small } from "../../js/ui/dom.js";
import { button, field } from "../../js/ui/form.js";
import { card } from "../../js/ui/layout.js";
import { badge, causeOf, toast } from "../../js/ui/notice.js";
import { languageName } from "../../js/words/slices.js";

/** @import { Topic } from "./page.js" */
/** @typedef {{name: string, description: string, query: string, text: string}} Pack */
/** @typedef {{caveat: string, languages: string[], packs: Pack[]}} Offer */

/** @type {(languages?: string) => Promise<Offer>} */
const offerIn = (languages) => get("topics/packs", { languages });

/** A pack's words as a new topic to edit. @type {(name: string, languages?: string) => Promise<{name: string, query: string} | undefined>} */
export async function copyOfPack(name, languages) {
  const pack = (await offerIn(languages)).packs.find((offered) => offered.name === name);
  return pack && { name: `${name} (edited)`, query: pack.text };
}

/** The ready-made topics, each with a button that turns it on. */
export function packList() {
  const root = region("");
  const list = region("");
  /** @type {HTMLInputElement[]} */
  let boxes = [];
  /** @type {Offer | undefined} */
  let offer;
  /** @type {{dataset: string, topics: Topic[], editable: boolean}} */
  let shown;
  const chosen = () => boxes.filter(({ checked }) => checked).map(({ value }) => value).join();

  async function chooseLanguages() {
    const languages = chosen();
    const answer = await offerIn(languages);
    if (languages === chosen()) {
      offer = answer;
      draw();
    }
  }

  /** Asks again, since the languages may have changed a moment ago. @param {string} name */
  async function turnOn(name) {
    const query = (await offerIn(chosen())).packs.find((pack) => pack.name === name)?.query;
    await new Edit(null).send("POST", "topics", { dataset: shown.dataset }, { name, query });
    toast(`“${name}” is on.`);
    reload();
  }

  /** @param {Pack} pack */
  function line(pack) {
    const { name, description } = pack;
    const topic = shown.topics.find((other) => other.name.toLowerCase() === name && other.state !== "stopping");
    const on = topic?.query.startsWith(`pack:${name}`);
    return html`<li>
      <span><strong>${name}</strong>${small(description, topic && !on && ". A topic of your own has this name.")}</span>
      ${box(
        "row",
        button("Show words", () => showWords(pack), "quiet", `Show words of ${name}`),
        shown.editable && html`<a href=${linkToPage("topics", { add: "yes", pack: name, words: chosen() })} class="button quiet" aria-label="Edit a copy of ${name}">Edit a copy</a>`,
        on ? badge("good", "On") : shown.editable && !topic && button("Turn on", () => turnOn(name), "", `Turn on ${name}`),
      )}
    </li>`;
  }

  /** @param {Pack} pack */
  function showWords({ name, text }) {
    const words = element("textarea", { value: text, readOnly: true, rows: 16 });
    const dialog = openDialog(`The pack “${name}”`, small(offer?.caveat), field("Query", words), box("row actions", button("Close", () => dialog.close())));
  }

  const draw = () => fill(list, html`<ul class="packs">${offer?.packs.map(line)}</ul>`);

  return {
    element: root,
    /** @type {(dataset: string, topics: Topic[], editable: boolean) => Promise<void>} */
    async show(dataset, topics, editable) {
      shown = { dataset, topics, editable };
      if (!offer) {
        offer = await offerIn();
        const onchange = () => chooseLanguages().catch((error) => toast(causeOf(error)));
        boxes = offer.languages.map((value) => element("input", { type: "checkbox", value, onchange }));
        const languages = html`<details>
          <summary>Limit them to some languages</summary>
          <fieldset class="pack-languages">
            <legend>Use only the words of these. With none ticked, all are used.</legend>
            ${boxes.map((input) => html`<label>${input} ${languageName(input.value)}</label>`)}
          </fieldset>
        </details>`;
        fill(root, card("Topic packs", paragraph(`Ready-made topics in ${offer.languages.length} languages. ${offer.caveat}`), languages, list));
      }
      draw();
    },
  };
}
