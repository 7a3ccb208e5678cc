import { get, queryString } from "./api/client.js";
import { watch } from "./api/events.js";
import { listenToMasthead, showMasthead, showStatus } from "./shell/masthead.js";
import { STANDING_ALONE, closePage, showPage } from "./shell/pages.js";
import { currentQuery, followLinks, linkTo } from "./shell/route.js";
import { loadSession, may } from "./shell/session.js";
import { failure, locked, noDataSets, showProblems, showState, signedOut, unknownDataSet } from "./shell/states.js";
import { followTheme } from "./shell/theme.js";
import { byId } from "./ui/dom.js";
import { adoptShareRules } from "./words/bases.js";

/** @import { Collection, DataSet } from "./api/types.js" */

/** A collection that has stopped sends no event to say so. */
const COLLECTION_CHECK_MILLIS = 10_000;

/** @type {DataSet | undefined} */
let dataSet;
/** @type {Collection | undefined} */
let collection;
let connected = true;
let loading = false;
let outdated = false;
let moved = true;
let watching = false;

/** One load at a time: changes that arrive during it are answered together by the next. */
async function refresh() {
  outdated = true;
  if (loading) {
    return;
  }
  loading = true;
  while (outdated) {
    const navigated = moved;
    outdated = moved = false;
    await load(navigated).catch((error) => {
      // What is on the page belongs to the address before, unless only an update failed.
      byId("page").hidden ||= navigated;
      moved ||= byId("page").hidden;
      showState(failure(error));
    });
    byId("loading").hidden = true;
    showProblems(collection);
    showStatus(dataSet, collection, connected);
    byId("main").ariaBusy = String(outdated && moved);
  }
  loading = false;
}

/** @param {boolean} navigated */
async function load(navigated) {
  const session = await loadSession();
  if (!session.role && session.sign_in) {
    closePage();
    showState(signedOut(session.sign_in));
    // Only on arrival: later it would throw away what the reader is looking at, or undo a sign-out.
    if (navigated && !currentQuery()["signed-out"]) {
      location.assign(session.sign_in + queryString({ view: location.search }));
    }
    return;
  }
  if (!watching) {
    watching = true;
    watch(refresh, (isConnected) => {
      connected = isConnected;
      showStatus(dataSet, collection, connected);
    });
  }
  const listing = await get("datasets");
  adoptShareRules(listing.share_rules);
  /** @type {DataSet[]} */
  const dataSets = listing.datasets;
  if (!currentQuery().dataset && dataSets.length > 0) {
    history.replaceState(null, "", linkTo({ dataset: dataSets[0].id }));
  }
  const query = currentQuery();
  const page = query.page || "overview";
  const asked = dataSets.find(({ id }) => id === query.dataset);
  if (asked?.id !== dataSet?.id) {
    // At once, so that synthetic numbers never stand under a real name.
    closePage();
    collection = undefined;
  }
  dataSet = asked;
  showMasthead(page, dataSets, dataSet, may(session, "admin"));
  if (!dataSet && !STANDING_ALONE.includes(page)) {
    closePage();
    showState(!session.role ? locked() : query.dataset ? unknownDataSet(query.dataset) : noDataSets());
    return;
  }
  collection = dataSet?.kind === "live" ? await get("collection", { dataset: dataSet.id }) : undefined;
  const replaced = await showPage(page, { dataSet: /** @type {DataSet} */ (dataSet), dataSets, collection, session, query, navigated });
  byId("page").hidden = false;
  showState(null);
  if (replaced) {
    byId("main").focus({ preventScroll: true });
    scrollTo(0, 0);
  }
}

addEventListener("popstate", () => {
  byId("main").ariaBusy = "true";
  moved = true;
  refresh();
});
setInterval(() => collection && !document.hidden && refresh(), COLLECTION_CHECK_MILLIS);
followTheme();
followLinks();
listenToMasthead();
refresh();
