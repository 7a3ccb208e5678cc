// Turns outlines into SVG paths. Both projections keep areas, so no place gets more colour than its size is due.

/** @import { Outlines } from "./types.js" */

/**
 * @typedef {[number, number]} Point
 * @typedef {{code: string, path: string, centre: Point, size: number}} Shape its centre and size are those of its largest ring
 * @typedef {{width: number, height: number, shapes: Shape[]}} Drawing
 */

export const WORLD = "world";

const [WIDTH, HEIGHT, MARGIN] = [960, 520, 10];
const RADIANS_PER_UNIT = Math.PI / 180_000;

/** An island that is smaller than this part of its region does not widen the view. */
const MINOR_ISLAND = 0.02;

/** @type {(outlines: Outlines, area: string) => Drawing} */
export function drawingOf(outlines, area) {
  // Antarctica would take a sixth of the height.
  const places = Object.entries(outlines)
    .filter(([code, rings]) => rings.length > 0 && (area !== WORLD || code !== "AQ"))
    .map(([code, rings]) => ({ code, rings: rings.map(pointsOf) }));
  const project = area === WORLD ? equalEarth : azimuthal(middleOf(places.map(({ rings }) => middleOf(rings.flat()))));
  const flat = places.map(({ code, rings }) => ({ code, rings: rings.map((ring) => measured(ring.map(project))).sort((a, b) => b.size - a.size) }));
  const largest = Math.max(...flat.map(({ rings }) => rings[0].size));
  const framed = flat.flatMap(({ code, rings }) => rings.filter(({ size }) => size >= MINOR_ISLAND * (code === area ? largest : rings[0].size))).flatMap(({ points }) => points);
  const [[left, right], [bottom, top]] = [0, 1].map((axis) => framed.reduce(([low, high], point) => [Math.min(low, point[axis]), Math.max(high, point[axis])], [Infinity, -Infinity]));
  const scale = Math.min((WIDTH - 2 * MARGIN) / (right - left), (HEIGHT - 2 * MARGIN) / (top - bottom));
  /** @type {(point: Point) => Point} */
  const fit = ([x, y]) => [MARGIN + (x - left) * scale, MARGIN + (top - y) * scale];
  const pathOf = (/** @type {Point[]} */ points) => `M${points.map((point) => fit(point).map((value) => value.toFixed(1))).join(" ")}Z`;
  return {
    width: Math.ceil((right - left) * scale) + 2 * MARGIN,
    height: Math.ceil((top - bottom) * scale) + 2 * MARGIN,
    shapes: flat.map(({ code, rings }) => ({ code, path: rings.map(({ points }) => pathOf(points)).join(""), centre: fit(rings[0].centre), size: rings[0].size * scale ** 2 })),
  };
}

/** Longitude and latitude in radians. @type {(ring: number[]) => Point[]} */
function pointsOf(ring) {
  let [x, y] = [0, 0];
  return Array.from({ length: ring.length / 2 }, (_, i) => [(x += ring[2 * i]) * RADIANS_PER_UNIT, (y += ring[2 * i + 1]) * RADIANS_PER_UNIT]);
}

/** Šavrič, Patterson and Jenny's Equal Earth projection (2018). @type {(point: Point) => Point} */
function equalEarth([longitude, latitude]) {
  const [a, b, c, d] = [1.340264, -0.081106, 0.000893, 0.003796];
  const t = Math.asin((Math.sqrt(3) / 2) * Math.sin(latitude));
  return [(2 * longitude * Math.cos(t)) / (Math.sqrt(3) * (a + 3 * b * t ** 2 + 7 * c * t ** 6 + 9 * d * t ** 8)), a * t + b * t ** 3 + c * t ** 7 + d * t ** 9];
}

/** Lambert's azimuthal projection, which has no seam at the date line. @type {(middle: Point) => (point: Point) => Point} */
const azimuthal =
  ([east, north]) =>
  ([longitude, latitude]) => {
    const towards = Math.cos(latitude) * Math.cos(longitude - east);
    const stretch = Math.sqrt(2 / (1 + Math.sin(north) * Math.sin(latitude) + Math.cos(north) * towards));
    return [stretch * Math.cos(latitude) * Math.sin(longitude - east), stretch * (Math.cos(north) * Math.sin(latitude) - Math.sin(north) * towards)];
  };

/** The mean direction from the earth's centre, which is right across the date line too. @type {(points: Point[]) => Point} */
function middleOf(points) {
  let [x, y, z] = [0, 0, 0];
  for (const [longitude, latitude] of points) {
    x += Math.cos(latitude) * Math.cos(longitude);
    y += Math.cos(latitude) * Math.sin(longitude);
    z += Math.sin(latitude);
  }
  return [Math.atan2(y, x), Math.atan2(z, Math.hypot(x, y))];
}

/** A ring with its area and centroid. @type {(points: Point[]) => {points: Point[], size: number, centre: Point}} */
function measured(points) {
  const [originX, originY] = points[0];
  let [twice, x, y] = [0, 0, 0];
  for (let i = 1; i < points.length - 1; i++) {
    const [ax, ay, bx, by] = [points[i][0] - originX, points[i][1] - originY, points[i + 1][0] - originX, points[i + 1][1] - originY];
    const cross = ax * by - bx * ay;
    twice += cross;
    x += (ax + bx) * cross;
    y += (ay + by) * cross;
  }
  return { points, size: Math.abs(twice) / 2, centre: twice === 0 ? points[0] : [originX + x / (3 * twice), originY + y / (3 * twice)] };
}
