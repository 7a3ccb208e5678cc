// The text lives in this page alone: never in the address, the browser's storage or its spelling service.

import { send } from "../../js/api/client.js";
import { may } from "../../js/shell/session.js";
import { locked } from "../../js/shell/states.js";
import { box, element, fill, html, once, region, small } from "../../js/ui/dom.js";
import { field, form } from "../../js/ui/form.js";
import { card, pageHeading } from "../../js/ui/layout.js";
import { notice } from "../../js/ui/notice.js";
import { languageName } from "../../js/words/slices.js";
import { scoreList } from "./scores.js";
import { wordsBehind } from "./words.js";

/** @import { Page } from "../../js/shell/pages.js" */
/** @import { Explained } from "./types.js" */

/** @type {(root: HTMLElement) => Page} */
export function open(root) {
  const text = element("textarea", { name: "text", rows: 3, required: true, dir: "auto", spellcheck: false, autocomplete: "off" });
  const status = element("small", { role: "status" });
  const results = region("results");
  const entry = form({
    fields: [field("Text", text, "It is scored on this server, and is neither stored nor logged.")],
    buttons: [status],
    submit: "Explain",
    async onSubmit(values) {
      fill(results);
      status.textContent = "Scoring copies with words left out…";
      try {
        fill(results, ...resultsOf(await send("POST", "explain", {}, { text: values.text })));
        status.textContent = "The results are below.";
      } catch (error) {
        status.textContent = "";
        throw error;
      }
    },
  });
  text.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      entry.requestSubmit();
    }
  };
  const usable = region("stack", box("card", entry), results);
  const refusal = once(locked());
  fill(
    root,
    pageHeading("Try a text", "See how a post would be scored, and which of its words decide that. A score describes a text, never its writer."),
    usable,
    refusal,
  );
  return {
    show({ session }) {
      usable.hidden = !may(session, "viewer");
      refusal.hidden = !usable.hidden;
    },
  };
}

/** @param {Explained} explained */
function resultsOf(explained) {
  const language = explained.language === "und" ? null : languageName(explained.language);
  if (explained.signals.length === 0) {
    const why = language ? `It is in ${language}. No model covers that language, or the models are limited to other posts.` : "No model reads it.";
    return [notice("info", "This text has no scores", `${why} It would be counted as a post, and toward no other signal.`)];
  }
  const words = region("behind");
  const show = (/** @type {string} */ id) =>
    fill(words, ...explained.signals.filter(({ signal }) => signal === id).map((chosen) => wordsBehind(explained, chosen)));
  show(explained.leading[0]);
  const named = html`<p>${small(language ? `Language: ${language}` : "Language: too short to tell, so the text is scored as it is")}</p>`;
  return [named, words, card("Scores", scoreList(explained.signals, explained.leading[0], show))];
}
