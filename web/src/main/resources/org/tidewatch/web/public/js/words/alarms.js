const ALARMS = {
  source: "Not collecting",
  rejects: "Inputs cannot be read",
  clock: "The system’s clock is wrong",
  recording: "The recording has stopped",
  profiles: "Texts are not kept, as profiles cannot be looked up",
  capped: "A source is at its limit of posts a second",
  lag: "Counting is behind",
  disk: "The disk is nearly full",
  delivery: "Alerts are not being delivered",
  signal: "A signal of your own has missed posts",
  settings: "The settings were not taken up",
};

/** @param {import("../api/types.js").Alarm} alarm */
export function alarmTitle({ kind, source }) {
  const title = ALARMS[kind] ?? kind;
  return source ? `${source}: ${title.toLowerCase()}` : title;
}
