import { get } from "./api/client.js";
import { watch } from "./api/events.js";
import { listenToMasthead, showMasthead, showStatus } from "./shell/masthead.js";
import { STANDING_ALONE, closePage, showPage } from "./shell/pages.js";
import { currentQuery, followLinks, linkTo } from "./shell/route.js";
import { isSame, loadSession, may, showSession } from "./shell/session.js";
import { failure, locked, noDataSets, showProblems, showState, signedOut, unknownDataSet } from "./shell/states.js";
import { followTheme } from "./shell/theme.js";
import { byId, fill } from "./ui/dom.js";
import { adoptShareRules } from "./words/bases.js";

/** @import { Collection, DataSet } from "./api/types.js" */
/** @import { Session } from "./shell/session.js" */

/** A collection that has stopped sends no event to say so, and a hidden tab hears of no ended session. */
const CHECK_MILLIS = 10_000;

/** @type {DataSet | undefined} */
let dataSet;
/** @type {Collection | undefined} */
let collection;
let connected = true;
let loading = false;
let outdated = false;
let moved = true;
/** @type {Session | undefined} whom the screen is for */
let reader;
/** @type {(() => void) | undefined} */
let stopWatching;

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

/** A server that does not answer has revoked nothing, so then the screen stays. */
async function checkSession() {
  const session = await loadSession().catch(() => undefined);
  if (session && reader && !isSame(session, reader)) {
    clearScreen();
    refresh();
  }
}

/** Takes away all that was shown to a reader who has gone, with any open posts. */
function clearScreen() {
  stopWatching?.();
  stopWatching = dataSet = collection = undefined;
  closePage();
  showMasthead("", [], undefined, false);
  fill(byId("toasts"));
}

/** @param {boolean} navigated */
async function load(navigated) {
  const session = await loadSession();
  if (reader && !isSame(session, reader)) {
    clearScreen();
  }
  reader = session;
  showSession(session);
  if (!session.role && session.sign_in) {
    showState(signedOut(session.sign_in));
    return;
  }
  stopWatching ??= watch(refresh, (isConnected) => {
    connected = isConnected;
    showStatus(dataSet, collection, connected);
    // The server ends the stream when its token is revoked or its session ends.
    if (!connected) {
      checkSession();
    }
  });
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
    if (!STANDING_ALONE.includes(page)) {
      closePage();
    }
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
setInterval(() => (collection && !document.hidden ? refresh() : checkSession()), CHECK_MILLIS);
followTheme();
followLinks();
listenToMasthead();
refresh();
