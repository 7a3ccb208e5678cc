import { ApiError, send } from "../../js/api/client.js";
import { WorkError, cancel, follow, hasEnded } from "../../js/api/work.js";
import { box, element, fill, html, region } from "../../js/ui/dom.js";
import { causeOf, notice } from "../../js/ui/notice.js";
import { counted } from "../../js/words/format.js";
import { findings } from "./findings.js";

/** @import { Inspection } from "./types.js" */

/**
 * Shows how the server reads the files. Only the answer to the latest question is ever shown.
 *
 * @param {(found: Inspection) => void} onFound
 */
export function inspector(onFound) {
  const status = element("p", { role: "status", className: "muted" });
  const refusal = element("div", { role: "alert", hidden: true });
  const figures = region("findings");
  let waiting = new AbortController();
  /** @type {string | undefined} */
  let cause;

  /** @param {object} request */
  async function inspect(request) {
    waiting.abort();
    waiting = new AbortController();
    const { signal } = waiting;
    cause = undefined;
    figures.ariaBusy = "true";
    fill(status, "Reading the files…");
    /** @type {import("../../js/api/work.js").Work | undefined} */
    let work;
    /** @type {Inspection | undefined} */
    let found;
    /** @type {unknown} */
    let failure;
    try {
      found = await follow(await send("POST", "inspections", {}, request), (now) => (work = now), signal);
    } catch (error) {
      failure = error;
    }
    if (!signal.aborted) {
      show(found, failure);
    } else if (work && !hasEnded(work)) {
      cancel(work).catch(() => {});
    }
  }

  /** @type {(found?: Inspection, failure?: unknown) => void} */
  function show(found, failure) {
    const wrongChoice = (failure instanceof WorkError && failure.work.error) || (failure instanceof ApiError && failure.status === 400);
    cause = wrongChoice ? causeOf(failure) : found?.refusal?.message;
    const problem = cause ?? (failure !== undefined && causeOf(failure));
    fill(status, html`<span class="unseen">${found && !cause && `Found ${counted(found.inputs.counted ?? 0, "posts")}.`}</span>`);
    fill(refusal, problem && notice("failure", cause ? "The files cannot be counted like this" : "The files were not read", problem));
    refusal.hidden = !problem;
    fill(figures, found && findings(found));
    figures.ariaBusy = "false";
    if (found) {
      onFound(found);
    }
  }

  return {
    element: region("stack tight", box("row apart step", html`<h3>What was found</h3>`, status), refusal, figures),
    inspect,
    /** Why a replay would refuse the files, if that is known. */
    refusal: () => cause,
    clear() {
      waiting.abort();
      show();
    },
  };
}
