// The API writes times in the data set's zone. They are read here as they stand, never through the browser's zone.

/** @param {Intl.DateTimeFormatOptions} options */
const dates = (options) => new Intl.DateTimeFormat("en-GB", { ...options, timeZone: "UTC" });

const FULL_DATE = dates({ day: "numeric", month: "short", year: "numeric" });
const DAY_AND_MONTH = dates({ day: "numeric", month: "short" });
const MONTH = dates({ month: "short" });
const COUNT = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const PERCENT = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 3 });
const ROUGH_PERCENT = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 2 });
const TENTHS_OF_PERCENT = new Intl.NumberFormat("en", { style: "percent", minimumFractionDigits: 1, maximumFractionDigits: 1 });
const DAY_MILLIS = 86_400_000;
/** @type {[seconds: number, unit: string][]} */
const DURATION_UNITS = [[86_400, "days"], [3600, "h"], [60, "min"]];

/** Fractions are dropped where they would only pretend to precision. @param {number} value */
export const count = (value) => COUNT.format(value < 100 ? value : Math.round(value));
export const compact = COMPACT.format;
export const percent = PERCENT.format;
export const roughPercent = ROUGH_PERCENT.format;

/** A measured share: to a tenth of a point, or to two figures below 1%. @param {number} value */
export const share = (value) => (value < 0.00995 ? ROUGH_PERCENT : TENTHS_OF_PERCENT).format(value);

/** @param {string} time */
export const dateOf = (time) => time.slice(0, 10);

/** @param {string} time */
export const clockOf = (time) => time.slice(11, 16);

/** @param {string} time */
export const dayNumber = (time) => Date.parse(dateOf(time)) / DAY_MILLIS;

/** @param {string} time */
export const fullDate = (time) => FULL_DATE.format(Date.parse(dateOf(time)));

/** @param {string} time */
export const dayAndMonth = (time) => DAY_AND_MONTH.format(Date.parse(dateOf(time)));

/** @param {string} time */
export const month = (time) => MONTH.format(Date.parse(dateOf(time)));

/** @type {(from: string, to: string) => string} */
export const dateRange = (from, to) => FULL_DATE.formatRange(Date.parse(dateOf(from)), Date.parse(dateOf(to)));

/** @type {(time: string, days: number) => string} */
export const plusDays = (time, days) => dateOf(new Date((dayNumber(time) + days) * DAY_MILLIS).toISOString());

/** @type {(amount: number, plural: string) => string} */
export const counted = (amount, plural) => `${count(amount)} ${amount === 1 ? plural.slice(0, -1) : plural}`;

/** @param {string} time */
export const moment = (time) => `${dayAndMonth(time)}, ${clockOf(time)}`;

/** @param {string} zone */
export const zoneName = (zone) => (zone === "Z" ? "UTC" : zone);

/**
 * For the few times that the API gives in UTC.
 *
 * @type {(instant: string, zone: string) => string}
 */
export const momentIn = (instant, zone) =>
  new Date(instant).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short", timeZone: zoneName(zone) });

/** @param {number} seconds */
export function duration(seconds) {
  const [length, unit] = DURATION_UNITS.find(([size]) => seconds >= 2 * size) ?? [1, "s"];
  return `${Math.floor(seconds / length)} ${unit}`;
}

/** @type {(start: string, grain: import("../api/types.js").Grain) => string} */
export const bucketName = (start, grain) =>
  ({ hour: `${fullDate(start)}, ${clockOf(start)}`, day: fullDate(start), week: `Week of ${fullDate(start)}` })[grain];

/** @param {number} bytes */
export function fileSize(bytes) {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${count(bytes / 1000 ** power)} ${["bytes", "kB", "MB", "GB"][power]}`;
}
