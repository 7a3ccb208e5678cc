package org.tidewatch.core.place;

import com.fasterxml.jackson.databind.JsonNode;
import java.awt.geom.Path2D;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.tidewatch.core.Json;

/**
 * The shapes of countries and regions. A file is a JSON object with a list of rings for each code, filled by the even-odd
 * rule. A ring is a flat list of longitude and latitude in thousandths of a degree: its first point, and then the step
 * to each next one. Land that lies in no known region has its country's code.
 */
public final class Outlines {
    public static final String WORLD = "world";

    private static final double UNITS_PER_DEGREE = 1000;
    /** How far outside a simplified coast a point may lie, in degrees. */
    private static final double MARGIN = 0.04;

    private static final Map<String, Map<String, Path2D>> SHAPES = new ConcurrentHashMap<>();

    private Outlines() {}

    /** The file of {@link #WORLD}'s countries, or of one country's regions. */
    public static Optional<byte[]> file(String name) {
        boolean exists = name.equals(WORLD)
                || Gazetteer.countries().stream()
                        .anyMatch(country ->
                                country.code().equals(name) && !country.bounds().isEmpty());
        return exists ? Optional.of(Gazetteer.resource("outlines/" + name + ".json")) : Optional.empty();
    }

    /** The codes of the shapes that hold a point or, if none does, of those that lie very near it. */
    static List<String> around(double latitude, double longitude) {
        var inside = new ArrayList<String>();
        var near = new ArrayList<String>();
        for (Gazetteer.Country country : Gazetteer.countries()) {
            List<Double> box = country.bounds();
            if (!box.isEmpty()
                    && longitude >= box.get(0) - MARGIN
                    && latitude >= box.get(1) - MARGIN
                    && longitude <= box.get(2) + MARGIN
                    && latitude <= box.get(3) + MARGIN) {
                SHAPES.computeIfAbsent(country.code(), Outlines::read).forEach((code, shape) -> {
                    if (shape.contains(longitude, latitude)) {
                        inside.add(code);
                    } else if (inside.isEmpty()
                            && shape.intersects(longitude - MARGIN, latitude - MARGIN, 2 * MARGIN, 2 * MARGIN)) {
                        near.add(code);
                    }
                });
            }
        }
        return inside.isEmpty() ? near : inside;
    }

    private static Map<String, Path2D> read(String country) {
        var shapes = new LinkedHashMap<String, Path2D>();
        JsonNode regions = Json.read(file(country).orElseThrow(), JsonNode.class);
        regions.properties().forEach(region -> shapes.put(region.getKey(), shapeOf(region.getValue())));
        return shapes;
    }

    private static Path2D shapeOf(JsonNode rings) {
        var shape = new Path2D.Float(Path2D.WIND_EVEN_ODD);
        for (JsonNode ring : rings) {
            int x = ring.path(0).asInt();
            int y = ring.path(1).asInt();
            shape.moveTo(x / UNITS_PER_DEGREE, y / UNITS_PER_DEGREE);
            for (int i = 2; i < ring.size(); i += 2) {
                x += ring.path(i).asInt();
                y += ring.path(i + 1).asInt();
                shape.lineTo(x / UNITS_PER_DEGREE, y / UNITS_PER_DEGREE);
            }
            shape.closePath();
        }
        return shape;
    }
}
