package org.tidewatch.ingest;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Setting;
import org.tidewatch.core.SettingFault;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Slice;
import org.tidewatch.ingest.archive.Field;

/** The values of the column that a replay is split by. They must name groups of people, never persons. */
final class Splits {
    static final int MAX_VALUES = 300;
    static final int MAX_LENGTH = Dimension.LONGEST_VALUE;
    /** So that the splits add up to the whole. */
    static final String EMPTY = "(empty)";

    private static final Setting SETTING = Field.SPLIT.setting();

    /** Two authors are enough to tell a group from a person. */
    private final Map<String, Set<String>> someAuthors = new HashMap<>();

    /** Returns the name of the value's series. */
    String note(@Nullable String value, @Nullable String author) {
        String name = value == null ? EMPTY : value.equals(Slice.ANY) ? "(" + value + ")" : value;
        if (name.length() > MAX_LENGTH || name.indexOf(0) >= 0) {
            throw new SettingFault(
                    SETTING,
                    "The " + SETTING + " column has a value of over " + MAX_LENGTH
                            + " characters, or with a NUL. Split by one that names groups, such as a region.");
        }
        Set<String> authors = someAuthors.computeIfAbsent(name, unused -> new HashSet<>());
        if (author != null && authors.size() < 2) {
            authors.add(author);
        }
        if (someAuthors.size() > MAX_VALUES) {
            throw new SettingFault(
                    SETTING,
                    "The " + SETTING + " column has over " + MAX_VALUES
                            + " different values. Group them into fewer, or replay a part at a time.");
        }
        return name;
    }

    /** All of them, once every post has been noted. */
    List<String> values() {
        long ofOnePerson = someAuthors.values().stream()
                .filter(authors -> authors.size() == 1)
                .count();
        if (ofOnePerson * 2 > someAuthors.size()) {
            throw new SettingFault(
                    SETTING,
                    "Most values of the " + SETTING + " column belong to one author each. "
                            + "Tidewatch measures populations: split by a column that groups people.");
        }
        return someAuthors.keySet().stream().sorted().toList();
    }
}
