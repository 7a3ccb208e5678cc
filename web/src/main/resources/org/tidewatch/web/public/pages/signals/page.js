import { get } from "../../js/api/client.js";
import { awaitEnd, hasEnded } from "../../js/api/work.js";
import { reload } from "../../js/shell/route.js";
import { may } from "../../js/shell/session.js";
import { fill, region } from "../../js/ui/dom.js";
import { pageHeading } from "../../js/ui/layout.js";
import { notice } from "../../js/ui/notice.js";
import { workStatus } from "../../js/ui/work-status.js";
import { detail } from "./detail.js";
import { LEAD, listing } from "./listing.js";
import { examplesOf } from "./trial.js";
import { pathOf } from "./types.js";

/** @import { Work } from "../../js/api/work.js" */
/** @import { Page } from "../../js/shell/pages.js" */
/** @import { Detail } from "./types.js" */

/** @type {(root: HTMLElement) => Page} */
export function open(root) {
  const progress = region("");
  /** @type {{id: number, stop: AbortController} | undefined} */
  let followed;
  /** @type {{key: string, view: HTMLElement} | undefined} */
  let examples;

  /** @param {Work} [work] */
  function showWork(work) {
    if (work?.id === followed?.id && work && !hasEnded(work)) {
      return;
    }
    followed?.stop.abort();
    followed = undefined;
    progress.hidden = !work || work.state === "done" || work.state === "cancelled";
    fill(progress, work && workStatus(work));
    if (work && !hasEnded(work)) {
      const stop = new AbortController();
      followed = { id: work.id, stop };
      const ended = () => stop.signal.aborted || reload();
      // The result is in the store, and a colleague may not ask for it here.
      awaitEnd(work, (now) => fill(progress, workStatus(now)), stop.signal).then(ended, ended);
    }
  }

  return {
    async show(context) {
      const { dataSet, session, query } = context;
      if (!may(session, "viewer")) {
        fill(root, pageHeading("Signals", LEAD), notice("info", "Open the link that Tidewatch printed", "A team’s own signals are not shown to guests."));
      } else if (!query.name) {
        showWork();
        examples = undefined;
        fill(root, ...listing((await get("categories", { dataset: dataSet.id })).categories, context));
      } else {
        // In this order, so that work which has ended is never shown beside what it replaced.
        const work = may(session, "analyst") ? await lastWorkOn(query.name) : undefined;
        /** @type {Detail} */
        const found = await get(pathOf(query.name), { dataset: dataSet.id });
        const key = `${found.name} ${found.report?.made}`;
        examples = examples?.key === key ? examples : { key, view: examplesOf(found.name) };
        showWork(work);
        fill(root, ...detail(found, context, { progress, examples: examples.view, busy: followed !== undefined }));
      }
    },
    close: () => followed?.stop.abort(),
  };
}

/** @type {(name: string) => Promise<Work | undefined>} */
async function lastWorkOn(name) {
  /** @type {{work: Work[]}} */
  const { work } = await get("work");
  return work.find(({ kind, title }) => ["SignalRequest", "PickRequest"].includes(kind) && title.endsWith(` ${name}`));
}
