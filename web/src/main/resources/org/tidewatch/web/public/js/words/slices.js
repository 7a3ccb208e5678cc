// Sources, languages and splits: which of them a view shows, and what they are called.

/** @import { DataSet, Dimension, Slice } from "../api/types.js" */

export const ANY = "*";

const LANGUAGES = new Intl.DisplayNames("en", { type: "language" });

/** @type {(source: string, dataSet: DataSet) => string} */
export const sourceName = (source, { summed_sources }) => (source === ANY ? summed_sources.join(" + ") || "Whole sources" : source);

/** @param {string} code */
export function languageName(code) {
  try {
    return code === ANY ? "All languages" : (LANGUAGES.of(code) ?? code);
  } catch {
    return code;
  }
}

/** A group may be called "constructor". @type {(value: string, dimension: Dimension) => string} */
export const valueName = (value, { whole, names }) => (value === ANY ? whole : Object.hasOwn(names, value) ? String(names[value]) : value);

/**
 * The words that tell a slice from the data set's others; none where it has no others.
 *
 * @type {(slice: Slice, dataSet: DataSet) => string[]}
 */
export const sliceNames = (slice, dataSet) => {
  const { source, language, split, ...others } = { ...slice, ...slice.dimensions };
  const further = (dataSet.dimensions ?? []).map((dimension) => ({ dimension, value: /** @type {Record<string, string>} */ (others)[dimension.name] ?? ANY }));
  return [
    ...(dataSet.sources.length > 1 ? [sourceName(source, dataSet)] : []),
    ...(language && language !== ANY ? [languageName(language)] : []),
    ...(split && split !== ANY ? [split] : []),
    ...further.filter(({ value }) => value !== ANY).map(({ dimension, value }) => `${dimension.label}: ${valueName(value, dimension)}`),
  ];
};

/** The parameters that ask for the slice of an alert or a sample. @type {(slice: Slice) => {source: string, language: string, split: string}} */
export const parametersOf = ({ source, language, split, dimensions }) => ({ source, language, split, ...dimensions });
