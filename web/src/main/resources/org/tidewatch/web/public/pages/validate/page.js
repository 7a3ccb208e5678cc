import { get } from "../../js/api/client.js";
import { may } from "../../js/shell/session.js";
import { fill } from "../../js/ui/dom.js";
import { listing } from "./listing.js";
import { report } from "./report.js";
import { openWork } from "./work.js";

/** @import { Page } from "../../js/shell/pages.js" */
/** @import { Report } from "./sample.js" */

/** @type {(root: HTMLElement) => Page} */
export function open(root) {
  /** @type {ReturnType<typeof openWork> | undefined} */
  let work;

  return {
    async show(context) {
      const { dataSet, session, query, navigated } = context;
      if (navigated) {
        work?.close();
        work = undefined;
      }
      if (!query.sample) {
        fill(root, ...listing(await get("samples", { dataset: dataSet.id }), context));
        return;
      }
      /** @type {Report} */
      const found = await get(`samples/${encodeURIComponent(query.sample)}`, { dataset: dataSet.id });
      if (!work && may(session, "analyst") && (found.sample.closed ? ["resolve", "review"] : ["label"]).includes(query.do ?? "")) {
        work = openWork(found, context);
        fill(root, work.view);
        work.view.querySelector(/** @type {"input"} */ ("input, button"))?.focus();
      } else if (work) {
        await work.update(found);
      } else {
        fill(root, ...report(found, context));
      }
    },
    close: () => work?.close(),
  };
}
