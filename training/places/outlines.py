"""Writes the outlines: the world's countries, and a file of regions for each country."""

import json
from collections import defaultdict
from pathlib import Path

import numpy as np
import shapely

from places.regions import Area

UNITS_PER_DEGREE = 1000
REGION_TOLERANCE = 0.008
WORLD_TOLERANCE = 0.15


def rings(shape: shapely.Geometry, tolerance: float, least_area: float) -> list[list[int]]:
    """Each ring is its first longitude and latitude, and then the steps to the next ones."""
    polygons = [
        part
        for part in shapely.get_parts(shapely.get_parts(shape))
        if isinstance(part, shapely.Polygon)
    ]
    largest = max(polygon.area for polygon in polygons)
    found = []
    for polygon in polygons:
        if polygon.area >= min(largest, least_area):
            for ring in shapely.get_rings(polygon.simplify(tolerance)):
                if shapely.Polygon(ring).area >= min(polygon.area / 2, least_area):
                    points = np.rint(shapely.get_coordinates(ring)[:-1] * UNITS_PER_DEGREE)
                    found.append(np.diff(points, axis=0, prepend=0).astype(int).ravel().tolist())
    return found


def write(areas: list[Area], folder: Path) -> dict[str, list[float]]:
    """Returns each country's bounds: west, south, east and north."""
    parts: dict[str, dict[str, list[shapely.Geometry]]] = defaultdict(lambda: defaultdict(list))
    for area in areas:
        parts[area.country][area.code].append(area.shape)
    folder.mkdir(parents=True, exist_ok=True)
    world, bounds = {}, {}
    for country, regions in sorted(parts.items()):
        shapes = {code: shapely.union_all(pieces) for code, pieces in sorted(regions.items())}
        whole = shapely.union_all(list(shapes.values()))
        tolerance = min(REGION_TOLERANCE, whole.area**0.5 / 300)
        save(folder / f"{country}.json", {c: rings(s, tolerance, 1e-4) for c, s in shapes.items()})
        world[country] = rings(whole, WORLD_TOLERANCE, 0.2)
        bounds[country] = [round(edge, 2) for edge in whole.bounds]
    save(folder / "world.json", world)
    return bounds


def save(path: Path, outlines: dict[str, list[list[int]]]) -> None:
    path.write_text(json.dumps(outlines, separators=(",", ":")) + "\n")
