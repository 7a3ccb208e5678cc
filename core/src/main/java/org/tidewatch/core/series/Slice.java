package org.tidewatch.core.series;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Json;
import org.tidewatch.core.place.Located;

/**
 * The part of a data set that a series counts: a value in each {@link Dimension}, or {@link #ANY}. Each combination is
 * counted itself, as distinct authors do not add up. Saved state names the first three components, so they must stay.
 *
 * @param dimensions the values in all other dimensions, by their ids; never {@link #ANY}
 */
public record Slice(
        String source,
        String language,
        String split,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> dimensions) {
    public static final String ANY = "*";

    /** In a pattern, stands for each value of an open dimension, whether or not a post has had it yet. */
    public static final String EACH = "";

    public static final Slice ALL = new Slice(ANY, ANY, ANY);

    /** Starts the name of a split that is a cluster of users, whose posts get no suicide scores. */
    public static final String COHORT = "cohort:";

    /** No value starts with a space. */
    private static final String JSON_MARK = " ";

    /** Sorted, because Flink compares keys by their bytes. What release 0.1.0 saved has no map. */
    public Slice {
        dimensions = dimensions == null || dimensions.isEmpty()
                ? Map.of()
                : dimensions.size() == 1
                        ? Map.copyOf(dimensions)
                        : Collections.unmodifiableMap(new TreeMap<>(dimensions));
    }

    public Slice(String source, String language, String split) {
        this(source, language, split, Map.of());
    }

    /** The posts that have one value in the column that a replay is split by. */
    public static Slice ofSplit(String value) {
        return ALL.with(Dimension.SPLIT, value);
    }

    /** The posts of a replay that are in one language. */
    public static Slice ofLanguage(String language) {
        return ALL.with(Dimension.LANGUAGE, language);
    }

    public static boolean isCohort(@Nullable String split) {
        return split != null && split.startsWith(COHORT);
    }

    public String valueIn(Dimension dimension) {
        return switch (dimension) {
            case SOURCE -> source;
            case LANGUAGE -> language;
            case SPLIT -> split;
            default -> dimensions.getOrDefault(dimension.id(), ANY);
        };
    }

    public Slice with(Dimension dimension, String value) {
        return switch (dimension) {
            case SOURCE -> new Slice(value, language, split, dimensions);
            case LANGUAGE -> new Slice(source, value, split, dimensions);
            case SPLIT -> new Slice(source, language, value, dimensions);
            default -> {
                var others = new TreeMap<>(dimensions);
                others.put(dimension.id(), value);
                others.remove(dimension.id(), ANY);
                yield new Slice(source, language, split, others);
            }
        };
    }

    /** The dimensions in which it has a value. */
    public List<Dimension> narrowedBy() {
        return Stream.of(Dimension.values())
                .filter(dimension -> !valueIn(dimension).equals(ANY))
                .toList();
    }

    /** Whether it has a value in an open dimension. A data set may have thousands of such slices. */
    public boolean divided() {
        return !split.equals(ANY) || !dimensions.isEmpty();
    }

    /** Whether it is of a named place or of an origin. */
    public boolean placed() {
        return !dimensions.isEmpty() && kindOfPlace().isPresent();
    }

    /** Whether it is of one place, and not of all posts that have any. */
    public boolean namesAPlace() {
        return placed() && !dimensions.containsValue(Located.ANYWHERE);
    }

    /** The dimension of places in which it has a value. */
    public Optional<Dimension> kindOfPlace() {
        for (Dimension kind : Dimension.OF_PLACES) {
            if (dimensions.containsKey(kind.id())) {
                return Optional.of(kind);
            }
        }
        return Optional.empty();
    }

    /** The slice that it is a part of: the same source and language, with no value in an open dimension. */
    public Slice undivided() {
        return new Slice(source, language, ANY);
    }

    /** Whether it is divided and of one language too. Such a slice has days and weeks, and no hours or alerts. */
    public boolean crossed() {
        return divided() && !language.equals(ANY);
    }

    /** Whether it may have hours. Nearly every hour of a place would be withheld, and they would be most of all rows. */
    public boolean hasHours() {
        return !crossed() && !placed();
    }

    /** With {@link #EACH} in place of its values in open dimensions. */
    public Slice pattern() {
        var each = new TreeMap<>(dimensions);
        each.replaceAll((id, value) -> EACH);
        return new Slice(source, language, split.equals(ANY) ? ANY : EACH, each);
    }

    public boolean hasEach() {
        return split.equals(EACH) || dimensions.containsValue(EACH);
    }

    /**
     * All of its values in open dimensions as one text, which stores keep in one column. That is the split if there is
     * no other value, and otherwise a space and a JSON object.
     */
    public String division() {
        if (dimensions.isEmpty()) {
            return split;
        }
        var values = new TreeMap<>(dimensions);
        if (!split.equals(ANY)) {
            values.put(Dimension.SPLIT.id(), split);
        }
        return JSON_MARK + Json.text(values);
    }

    /** Reverses {@link #division}. */
    public static Slice ofDivision(String source, String language, String division) {
        if (!division.startsWith(JSON_MARK)) {
            return new Slice(source, language, division);
        }
        var values = new TreeMap<String, String>();
        Json.read(division, JsonNode.class)
                .properties()
                .forEach(value -> values.put(value.getKey(), value.getValue().asText()));
        String split = values.remove(Dimension.SPLIT.id());
        return new Slice(source, language, split == null ? ANY : split, values);
    }

    /** Alerts are ordered by this text. */
    @Override
    public String toString() {
        return "Slice[source=" + source + ", language=" + language + ", split=" + division() + "]";
    }
}
