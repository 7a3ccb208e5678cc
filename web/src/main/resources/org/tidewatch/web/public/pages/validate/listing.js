import { linkToPage } from "../../js/shell/route.js";
import { may } from "../../js/shell/session.js";
import { html, paragraph, small } from "../../js/ui/dom.js";
import { button } from "../../js/ui/form.js";
import { card, pageHeading } from "../../js/ui/layout.js";
import { badge, emptyState, notice } from "../../js/ui/notice.js";
import { table } from "../../js/ui/table.js";
import { count } from "../../js/words/format.js";
import { askForSample } from "./draw.js";
import { guideOf } from "./guides.js";
import { daysOf, seriesOf } from "./sample.js";

/** @import { Child } from "../../js/ui/dom.js" */
/** @import { Context } from "../../js/shell/pages.js" */
/** @import { Sample } from "./sample.js" */

const STEPS = [
  ["Draw a sample", "Posts are chosen at random from one topic, with extra weight on the model’s rare signals."],
  ["Label it blind", "You see each post’s text and never the model’s verdict. A second coder shows how far people agree."],
  ["Read corrected rates", "Once you finish, that topic’s charts show rates with the model’s errors taken out, and an interval."],
];

/** @type {(answer: {held: ?object, samples: Sample[]}, context: Context) => Child[]} */
export function listing({ held, samples }, { dataSet, session }) {
  const analyst = may(session, "analyst");
  const draw = analyst && held && button("Draw a sample", () => askForSample(dataSet.id), "primary");
  const steps = STEPS.map(([title, text]) => html`<li class="card"><strong>${title}</strong>${paragraph(text)}</li>`);
  return [
    pageHeading("Validate", "Check the model on your own posts. Until you do, every rate is uncorrected.", draw),
    !held && notice("info", "No posts are held to draw from", "Samples come from the posts whose text is still kept, and this data set has none now."),
    !analyst && notice("info", "You can read the results", "Drawing and labelling a sample takes the analyst role."),
    samples.length === 0
      ? emptyState("No samples yet", "A sample of 400 posts is enough for the commoner signals.")
      : card(
          "Samples",
          table(
            "Samples",
            [
              { title: "Sample", cell: (sample) => [html`<a href=${linkToPage("validate", { sample: sample.id })}>${guideOf(sample).title}</a>`, small(`Sample ${sample.id}`)] },
              { title: "Drawn from", cell: (sample) => [seriesOf(sample, dataSet), small(daysOf(sample))] },
              { title: "Labelled", numeric: true, cell: ({ labelled, size }) => `${count(labelled)} of ${count(size)}` },
              { title: "State", cell: stateOf },
            ],
            samples,
          ),
        ),
    html`<ol class="plain columns steps">${steps}</ol>`,
  ];
}

/** @param {Sample} sample */
const stateOf = ({ current, closed, disputed }) =>
  !current
    ? badge("neutral", "Earlier version")
    : !closed
      ? badge("info", "Labelling")
      : disputed > 0
        ? badge("caution", `${count(disputed)} unresolved`)
        : badge("good", "Finished");
