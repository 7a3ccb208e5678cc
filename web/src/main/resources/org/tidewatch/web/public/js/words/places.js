/** @import { Where } from "../api/types.js" */

const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** What stands between "posts" and the name of a place. */
export const RELATIONS = { place: "that name", origin: "from" };

/** As in "posts that name Italy, and posts from Tyrol (Austria)". @param {Where[]} places */
export const postsIn = (places) =>
  Object.entries(RELATIONS)
    .map(([kind, relation]) => ({ relation, names: places.filter((place) => place.kind === kind).map(({ name }) => name) }))
    .filter(({ names }) => names.length > 0)
    .map(({ relation, names }) => `posts ${relation} ${EITHER.format(names)}`)
    .join(", and ");
