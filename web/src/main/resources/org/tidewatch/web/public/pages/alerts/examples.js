import { send } from "../../js/api/client.js";
import { openExamples } from "../../js/ui/examples.js";
import { field, select } from "../../js/ui/form.js";

/** @import { Example } from "../../js/ui/examples.js" */
/** @import { Option } from "../../js/ui/form.js" */
/** @import { Detail } from "./types.js" */

const PICKED_BY = {
  signal: "Drawn at random from the peak’s posts that have this signal.",
  theme: "Drawn at random from the theme’s posts, whatever their scores.",
  terms: "Drawn at random from the peak’s posts that use what rose, whatever their scores.",
  topic: "Drawn at random from all of the topic’s posts at the peak, whatever their scores.",
};

/** @type {(detail: Detail, dataset: string) => void} */
export function offerExamples({ episode, explanation: { words, hashtags, links } }, dataset) {
  /** @type {Option[]} */
  const terms = [...words, ...hashtags, ...links].map(({ term }) => [term, term]);
  const about = select("term", [["", "Anything"], ...terms]);
  const load = async () => {
    /** @type {{picked_by: keyof typeof PICKED_BY, examples: Example[]}} */
    const { picked_by, examples } = await send("POST", `episodes/${episode.id}/examples`, { dataset }, { term: about.value || null });
    return { drawn: PICKED_BY[picked_by], examples };
  };
  const none = "No such post is held. Posts are kept for a limited time, and deleted ones go at once.";
  about.onchange = openExamples(load, none, terms.length > 0 && field("Posts that mention", about));
}
