import { linkTo, reload } from "../../js/shell/route.js";
import { may } from "../../js/shell/session.js";
import { locked } from "../../js/shell/states.js";
import { element, fill, html, region } from "../../js/ui/dom.js";
import { card, pageHeading } from "../../js/ui/layout.js";
import { notice } from "../../js/ui/notice.js";
import { dataSetList } from "./data-sets.js";
import { replayForm } from "./replay-form.js";
import { workList } from "./work-list.js";

/** @import { DataSet } from "../../js/api/types.js" */

/** @type {(root: HTMLElement) => import("../../js/shell/pages.js").Page} */
export function open(root) {
  const listHeading = element("h2", { tabIndex: -1 }, "Data sets");
  /** @type {ReturnType<typeof workbench> | undefined} */
  let bench;
  const onDeleted = () => {
    listHeading.focus();
    reload();
  };

  return {
    show({ dataSet, dataSets, session, query }) {
      // The other pages would open on a data set that has been deleted or cancelled.
      if (query.dataset && !dataSet && session.role) {
        history.replaceState(null, "", linkTo({ dataset: null }));
        reload();
      }
      if (may(session, "analyst")) {
        bench ??= workbench();
        bench.knowOf(dataSets);
      }
      fill(
        root,
        pageHeading("Data", "Count an archive of your own, and keep the data sets in order."),
        bench?.elements ?? (session.role ? notice("info", "Adding an archive needs an analyst’s role", "You can open and export what is here.") : locked()),
        html`<section class="card stack data-sets">${listHeading}${dataSetList(dataSets, session, { onWork: (work) => bench?.add(work), onDeleted })}</section>`,
      );
    },
    close: () => bench?.close(),
  };
}

/** The form for an archive, and the work that it has started. */
function workbench() {
  const work = workList();
  const place = region("");
  /** @type {DataSet[]} */
  let dataSets = [];
  /** @type {ReturnType<typeof replayForm>} */
  let form;

  /** @param {ReturnType<typeof replayForm>} next */
  function use(next) {
    form?.close();
    form = next;
    form.knowOf(dataSets);
    fill(place, form.element);
  }

  function newForm() {
    const created = replayForm((started, files) => {
      use(newForm());
      work.add(started, () => {
        if (form !== created) {
          use(created);
        }
        created.add(files);
        place.querySelector("input")?.focus();
      });
    });
    return created;
  }

  use(newForm());
  return {
    elements: [card("Add an archive", place), work.element],
    add: work.add,
    /** @param {DataSet[]} known */
    knowOf(known) {
      dataSets = known;
      form.knowOf(known);
      work.knowOf(known);
    },
    close() {
      form.close();
      work.close();
    },
  };
}
