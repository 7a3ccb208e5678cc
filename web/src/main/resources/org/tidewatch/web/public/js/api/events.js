import { addressOf } from "./client.js";

const RETRY_MILLIS = 5000;

/**
 * Follows the server's changes while the tab is visible: a browser allows only six connections to one server.
 *
 * @param {(dataSet?: string) => void} onChange called with no data set on connecting, when anything may have changed
 * @param {(connected: boolean) => void} onConnection
 * @returns {() => void} stops following
 */
export function watch(onChange, onConnection) {
  /** @type {EventSource | undefined} */
  let events;
  let stopped = false;
  const follow = () => {
    events?.close();
    if (!document.hidden && !stopped) {
      events = new EventSource(addressOf("events"));
      events.addEventListener("changed", ({ data }) => onChange(JSON.parse(data).dataset));
      events.addEventListener("error", () => {
        onConnection(false);
        // A browser gives up for good on an error status, such as a proxy's while Tidewatch restarts.
        if (events?.readyState === EventSource.CLOSED) {
          setTimeout(follow, RETRY_MILLIS);
        }
      });
      events.addEventListener("ready", () => {
        onConnection(true);
        onChange();
      });
    }
  };
  document.addEventListener("visibilitychange", follow);
  follow();
  return () => {
    stopped = true;
    document.removeEventListener("visibilitychange", follow);
    events?.close();
  };
}
