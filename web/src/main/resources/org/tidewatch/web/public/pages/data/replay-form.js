import { Edit } from "../../js/api/edit.js";
import { box, element, html, region } from "../../js/ui/dom.js";
import { fileDrop } from "../../js/ui/file-drop.js";
import { field, form, select } from "../../js/ui/form.js";
import { inspector } from "./inspector.js";
import { ZONES, readingFields } from "./reading.js";
import { signalFields } from "./signals.js";
import { topicFields } from "./topics.js";

/** @import { Work } from "../../js/api/work.js" */

/**
 * From dropped files to a replay in the queue. Each archive gets a form of its own, so that no correction is carried
 * over to files that it is wrong for.
 *
 * @param {(work: Work, files: File[]) => void} onStart
 */
export function replayForm(onStart) {
  const reading = readingFields();
  const topics = topicFields();
  const signals = signalFields();
  const inspection = inspector(reading.adopt);
  const zone = select("", ZONES);
  const [from, to] = [element("input", { type: "date" }), element("input", { type: "date" })];
  const covered = element("input", { type: "checkbox" });
  const scoring = element("input", { type: "checkbox", checked: true });
  const drop = fileDrop({ label: "Files of posts", hint: "CSV, JSON, Excel or Parquet, also compressed or in a zip file.", multiple: true, onChange: inspect });
  let edit = new Edit();
  let asked = "";

  /** All that changes how the files are read. */
  const question = () => ({
    uploads: drop.uploads().map(({ id }) => id),
    ...reading.values(),
    zone: zone.value,
    from: from.value || null,
    to: to.value || null,
    covered: covered.checked,
    scoring: scoring.checked,
    signals: signals.values(),
  });

  const choices = form({
    fields: [
      inspection.element,
      reading.element,
      html`<h3 class="step">What to count</h3>`,
      box(
        "fields",
        field("Name", element("input", { name: "name", maxLength: 200, autocomplete: "off" }), "Left empty, it is named after its first file."),
        field("Zone", zone, "A day begins at midnight there."),
        reading.split,
      ),
      topics.element,
      signals.element,
      html`<details>
        <summary>Period, scoring and sample</summary>
        ${box(
          "fields",
          field("From", from),
          field("To", to),
          field("Days to keep a sample", element("input", { name: "sample", type: "number", min: "0", max: "365", value: "7" }), "Of masked posts, to explain alerts and to label. 0 keeps none."),
        )}
        <label class="check">${covered}Covered: days with no post were collected too, and are zero</label>
        <label class="check">${scoring}Score the posts. Without this, only posts and authors are counted</label>
      </details>`,
    ],
    submit: "Start counting",
    async onSubmit({ name, sample }) {
      inspect();
      const refusal = inspection.refusal();
      if (refusal) {
        throw new Error(refusal);
      }
      const work = await edit.send("POST", "replays", {}, { ...question(), name: name.trim() || null, topics: topics.values(), sample_days: Number(sample) });
      edit = new Edit();
      onStart(work, drop.handOver());
    },
  });
  choices.hidden = true;
  choices.onchange = inspect;

  function inspect() {
    const request = question();
    if (JSON.stringify(request) === asked) {
      return;
    }
    asked = JSON.stringify(request);
    choices.hidden = request.uploads.length === 0;
    if (choices.hidden) {
      inspection.clear();
    } else {
      inspection.inspect(request);
    }
  }

  return {
    element: region("stack", drop.element, choices),
    knowOf: topics.knowOf,
    add: drop.add,
    close() {
      inspection.clear();
      drop.close();
    },
  };
}
