package org.tidewatch.ingest.archive.tools;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.table.SpreadsheetGuard;
import org.tidewatch.ingest.archive.Field;
import org.tidewatch.ingest.archive.draft.Cells;
import org.tidewatch.ingest.archive.draft.Draft;

/**
 * How one tool's export differs from the usual names. Each name is a dotted path, which is a nested field in JSON and a
 * column in a table, so one description serves both. Several names are separated by spaces.
 */
public final class Tool {
    /** A cell that is filled or, if a value is given, has that value. */
    private record Condition(String path, @Nullable String value) {
        static Condition of(String text) {
            String[] parts = StringUtils.split(text, '=');
            return new Condition(parts[0], parts.length > 1 ? parts[1] : null);
        }

        boolean holds(Cells cells) {
            return value == null ? cells.isFilled(path) : value.equals(cells.get(path));
        }
    }

    private final String name;
    private final List<List<String>> marks = new ArrayList<>();
    private final Map<Field, List<String>> columns = new EnumMap<>(Field.class);
    private final Map<Field, List<String>> columnsOfReposts = new EnumMap<>(Field.class);
    private final List<Condition> reposts = new ArrayList<>();
    private final List<Condition> notices = new ArrayList<>();
    private final List<String> innerLists = new ArrayList<>();
    private final List<String> noTexts = new ArrayList<>();
    private String prefix = "";
    private boolean html;
    private boolean escapedLineBreaks;
    private boolean guardsFormulas;

    Tool(String name) {
        this.name = name;
    }

    /** A file is this tool's if it has all the names of any one of the sets. */
    Tool knownBy(String... sets) {
        Stream.of(sets).forEach(set -> marks.add(List.of(StringUtils.split(set))));
        return this;
    }

    /** Goes before the names of the fields that follow. */
    Tool under(String path) {
        prefix = path;
        return this;
    }

    /** A field's value is in the first of these that is filled. */
    Tool reads(Field field, String names) {
        columns.put(field, paths(names));
        return this;
    }

    /** For a tool that gives a repost the row of its original, with the repost's own fields beside it. */
    Tool readsOfReposts(Field field, String names) {
        columnsOfReposts.put(field, paths(names));
        return this;
    }

    /** The condition is a name whose cell is filled, or {@code name=value}. */
    Tool repostIf(String condition) {
        reposts.add(Condition.of(condition));
        return this;
    }

    /** Marks rows that are no posts, such as someone joining a group. */
    Tool noticeIf(String condition) {
        notices.add(Condition.of(condition));
        return this;
    }

    /** A list of further posts inside a post. */
    Tool holdsPostsIn(String path) {
        innerLists.add(path);
        return this;
    }

    /** A usual name of the text under which this tool keeps something else. */
    Tool isNoText(String path) {
        noTexts.add(path);
        return this;
    }

    Tool writesHtml() {
        html = true;
        return this;
    }

    Tool escapesLineBreaks() {
        escapedLineBreaks = true;
        return this;
    }

    /** Puts an apostrophe before a text that a spreadsheet would take for a formula. */
    Tool guardsFormulas() {
        guardsFormulas = true;
        return this;
    }

    public String name() {
        return name;
    }

    public boolean hasHtml() {
        return html;
    }

    public boolean hasEscapedLineBreaks() {
        return escapedLineBreaks;
    }

    public List<String> innerLists() {
        return innerLists;
    }

    /** Where a field may be, best first; empty if it has a usual name. */
    public List<String> pathsOf(Field field) {
        return columns.getOrDefault(field, List.of());
    }

    /** Every path that is read. */
    public List<String> paths() {
        Stream<String> conditions =
                Stream.concat(reposts.stream(), notices.stream()).map(Condition::path);
        Stream<String> names = Stream.of(
                        marks, columns.values(), columnsOfReposts.values(), List.of(innerLists, noTexts))
                .flatMap(lists -> lists.stream())
                .flatMap(List::stream);
        return Stream.concat(conditions, names).distinct().toList();
    }

    public boolean isNotice(Cells cells) {
        return notices.stream().anyMatch(condition -> condition.holds(cells));
    }

    /** Replaces what the usual names found, but for the fields that the user named. */
    public Draft correct(Draft draft, Cells cells, Predicate<Field> namedByUser) {
        var values = new EnumMap<Field, String>(Field.class);
        values.putAll(draft.values());
        if (!namedByUser.test(Field.TEXT) && noTexts.stream().map(cells::get).anyMatch(draft.text()::equals)) {
            values.remove(Field.TEXT);
        }
        fill(values, columns, cells, namedByUser);
        if (guardsFormulas) {
            values.computeIfPresent(Field.TEXT, (field, text) -> SpreadsheetGuard.remove(text));
        }
        if (reposts.stream().noneMatch(condition -> condition.holds(cells))) {
            return draft.withValues(values);
        }
        fill(values, columnsOfReposts, cells, namedByUser);
        Draft repost = draft.withValues(values).asRepost();
        return columnsOfReposts.isEmpty() ? repost : repost.withIdOfParent();
    }

    boolean wrote(Predicate<String> has) {
        return marks.stream().anyMatch(set -> set.stream().allMatch(has));
    }

    private static void fill(
            Map<Field, String> values, Map<Field, List<String>> columns, Cells cells, Predicate<Field> namedByUser) {
        columns.forEach((field, paths) -> {
            String value = namedByUser.test(field) ? null : cells.firstFilled(paths);
            if (value != null) {
                values.put(field, value);
            }
        });
    }

    private List<String> paths(String names) {
        return Stream.of(StringUtils.split(names)).map(path -> prefix + path).toList();
    }
}
