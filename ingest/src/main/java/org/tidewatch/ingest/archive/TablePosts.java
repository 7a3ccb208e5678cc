package org.tidewatch.ingest.archive;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.SettingFault;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.LinkCard;
import org.tidewatch.ingest.Ties;
import org.tidewatch.ingest.archive.content.Lines;
import org.tidewatch.ingest.archive.draft.Cells;
import org.tidewatch.ingest.archive.draft.Draft;
import org.tidewatch.ingest.archive.draft.Drafts;
import org.tidewatch.ingest.archive.draft.FileTies;
import org.tidewatch.ingest.archive.draft.FlatRows;
import org.tidewatch.ingest.archive.draft.FlatStatuses;
import org.tidewatch.ingest.archive.draft.Ids;
import org.tidewatch.ingest.archive.draft.RedditPosts;
import org.tidewatch.ingest.archive.draft.RowCards;
import org.tidewatch.ingest.archive.draft.RowTexts;
import org.tidewatch.ingest.archive.draft.WholeTexts;
import org.tidewatch.ingest.archive.time.Timestamps;
import org.tidewatch.ingest.archive.tools.Tool;
import org.tidewatch.ingest.archive.tools.Tools;

/** Reads posts from the rows of any table, be it delimited text, a sheet or Parquet, finding its columns by name. */
public final class TablePosts {
    private static final int ABSENT = -1;
    /** A remark after a column's name, as in "Date (CET)". */
    private static final Pattern LABEL = Pattern.compile("[_\\h]*[(（\\[]([^()（）\\[\\]]{1,40})[)）\\]]\\h*$");

    private final List<String> header;
    private final Drafts drafts;
    private final FlatRows rows;
    private final @Nullable Tool tool;
    private final Map<Field, Integer> indexes = new EnumMap<>(Field.class);
    /** Where a file keeps the time of day apart from the date. */
    private final int clockColumn;
    /** The columns that are read beside those of the fields, by the name or path under which they are asked for. */
    private final Map<String, Integer> extras = new HashMap<>();

    private final KeptColumns kept;
    private final List<Integer> keptAt;
    private final OriginColumns origins;
    private final boolean composesText;
    private final boolean hasTies;
    private final boolean hasCards;
    private final boolean idMayBeParents;
    private final boolean authorMayBePosts;

    public TablePosts(
            String source, List<String> spelledHeader, ReadOptions options, Consumer<Item> items, Findings findings) {
        findings.columns(spelledHeader);
        this.header = Table.columnNames(spelledHeader);
        this.drafts = new Drafts(source, options, items, findings);
        this.rows = new FlatRows(drafts, options, items, true);
        this.tool = toolOf(header);
        for (Field field : Field.values()) {
            int index = indexOf(field, header, options);
            if (index != ABSENT) {
                String name = header.get(index);
                int closest = closest(spelledHeader, name, options.columns().getOrDefault(field, name));
                if (Collections.frequency(spelledHeader, spelledHeader.get(closest)) > 1) {
                    throw new TidewatchException("%s: two columns are named '%s'; rename one".formatted(source, name));
                }
                indexes.put(field, closest);
            } else if (options.columns().containsKey(field)) {
                throw new SettingFault(
                        field.setting(),
                        "%s: %s names '%s', but the columns are %s"
                                .formatted(
                                        source,
                                        field.setting(),
                                        options.columns().get(field),
                                        header));
            }
        }
        kept = findings.kept();
        keptAt = kept.names().stream()
                .map(name -> keptIndexOf(name, source, spelledHeader))
                .toList();
        origins = new OriginColumns(header, indexes, options);
        idMayBeParents = Ids.mayBeParents(source, options, header::contains);
        authorMayBePosts = isNamed(Field.AUTHOR, "name") && !options.columns().containsKey(Field.AUTHOR);
        clockColumn = isNamed(Field.TIME, "date") ? withoutLabels(header).indexOf("time") : ABSENT;
        Matcher label = LABEL.matcher(Objects.requireNonNullElse(cell(spelledHeader, Field.TIME), ""));
        if (label.find()) {
            drafts.noteTimeLabel(label.group(1).strip());
        }
        addExtras(spelledHeader, WholeTexts.PATHS);
        if (tool != null) {
            addExtras(spelledHeader, tool.paths());
        }
        composesText = !options.columns().containsKey(Field.TEXT)
                && RowTexts.NAMES.stream().filter(header::contains).count() > 1;
        if (composesText) {
            addExtras(spelledHeader, RowTexts.NAMES);
        }
        if (header.contains("content") && header.contains("visibility")) {
            addExtras(spelledHeader, FlatStatuses.NAMES);
        }
        hasCards = RowCards.SIGNS.stream().anyMatch(header::contains);
        if (hasCards) {
            addExtras(spelledHeader, RowCards.NAMES);
        }
        hasTies = options.ties() && FileTies.NAMES.stream().anyMatch(header::contains);
        if (hasTies) {
            addExtras(spelledHeader, FileTies.NAMES);
        }
    }

    private int keptIndexOf(String wanted, String source, List<String> spelledHeader) {
        String name = Table.columnName(wanted);
        if (!header.contains(name)) {
            throw new SettingFault(
                    KeptColumns.KEEP,
                    "%s: %s names '%s', but the columns are %s".formatted(source, KeptColumns.KEEP, wanted, header));
        }
        int index = closest(spelledHeader, name, wanted);
        if (Collections.frequency(spelledHeader, spelledHeader.get(index)) > 1) {
            throw new TidewatchException("%s: two columns are named '%s'; rename one".formatted(source, name));
        }
        return index;
    }

    private void addExtras(List<String> spelledHeader, List<String> names) {
        for (String path : names) {
            String name = Table.columnName(path);
            if (header.contains(name)) {
                extras.put(path, closest(spelledHeader, name, path));
            }
        }
    }

    /** Of the columns that read as one name, such as author_id and author.id, the one spelled most as wanted. */
    private int closest(List<String> spelledHeader, String name, String wanted) {
        return IntStream.range(0, header.size())
                .filter(at -> header.get(at).equals(name))
                .boxed()
                .min(Comparator.comparingInt(at -> {
                    String spelled = spelledHeader.get(at).strip();
                    return spelled.equals(wanted) ? 0 : spelled.equalsIgnoreCase(wanted) ? 1 : 2;
                }))
                .orElseThrow();
    }

    /**
     * What makes a row the header, best first. Even where no time is needed, a row with one is preferred to a title row
     * that begins "Title" or "Comment".
     */
    public static List<Predicate<List<String>>> headerTests(ReadOptions options) {
        Predicate<List<String>> text = names -> indexOf(Field.TEXT, names, options) != ABSENT;
        Predicate<List<String>> both = text.and(names -> indexOf(Field.TIME, names, options) != ABSENT);
        return options.timed() ? List.of(both) : List.of(both, text);
    }

    public static String wantedHeader(ReadOptions options) {
        return options.timed()
                ? "a text column and a time column; name them with " + Field.TEXT.setting() + " and "
                        + Field.TIME.setting()
                : "a text column; name it with " + Field.TEXT.setting();
    }

    static Table tableIn(Lines lines, ReadOptions options, Findings findings) {
        try {
            return Table.open(lines, headerTests(options), wantedHeader(options));
        } catch (TidewatchException e) {
            findings.columns(Table.firstRowOf(lines));
            throw e;
        }
    }

    /** The format's name, with that of the tool if one was recognised. */
    public String format(String container) {
        return tool == null ? container : tool.name() + " (" + container + ")";
    }

    public Map<Field, String> columns() {
        var names = new EnumMap<Field, String>(Field.class);
        indexes.forEach((field, index) -> names.put(field, header.get(index)));
        if (!origins.names().isEmpty() && !indexes.containsKey(Field.LATITUDE)) {
            names.put(Field.ORIGIN, String.join(", ", origins.names()));
        }
        if (clockColumn != ABSENT) {
            names.put(Field.TIME, "date + time");
        }
        if (extras.containsKey("title") && isNamed(Field.TEXT, "body")) {
            names.put(Field.TEXT, "title + body");
        } else if (extras.containsKey("selftext") && isNamed(Field.TEXT, "title")) {
            names.put(Field.TEXT, "title + selftext");
        }
        return names;
    }

    public boolean uses(int column) {
        return indexes.containsValue(column)
                || column == clockColumn
                || keptAt.contains(column)
                || extras.containsValue(column)
                || origins.uses(column);
    }

    boolean isWholeRow(List<String> cells) {
        return Timestamps.looksLikeTime(Objects.requireNonNullElse(cell(cells, Field.TIME), ""));
    }

    public void add(Table.Row row) {
        List<String> cells = row.cells();
        kept.note(place -> cells.get(keptAt.get(place)));
        Cells named = name -> {
            Integer index = extras.get(name);
            return index == null ? null : cells.get(index);
        };
        var values = new EnumMap<Field, String>(Field.class);
        indexes.forEach((field, index) -> values.put(field, cells.get(index)));
        if (composesText) {
            values.computeIfPresent(Field.TEXT, (field, text) -> RowTexts.of(named, text));
        }
        if (clockColumn != ABSENT) {
            values.computeIfPresent(Field.TIME, (field, date) -> Timestamps.join(date, cells.get(clockColumn)));
        }
        if (authorMayBePosts && RedditPosts.isPostName(values.getOrDefault(Field.AUTHOR, ""))) {
            values.remove(Field.AUTHOR);
        }
        Ties ties = hasTies ? FileTies.ofRow(named) : Ties.NONE;
        LinkCard card = hasCards ? RowCards.of(named) : LinkCard.NONE;
        rows.add(
                new Draft(row.line(), values, idMayBeParents, null, 0, false, ties, origins.in(cells), card),
                named,
                tool);
    }

    public void finish() {
        drafts.finish();
    }

    private boolean isNamed(Field field, String name) {
        return name.equals(cell(withoutLabels(header), field));
    }

    private @Nullable String cell(List<String> cells, Field field) {
        Integer index = indexes.get(field);
        return index == null ? null : cells.get(index);
    }

    private static @Nullable Tool toolOf(List<String> header) {
        return Tools.ofTable(path -> header.contains(Table.columnName(path)));
    }

    /** The column that the user named; or else the tool's, a usual one, or a usual one with a remark after its name. */
    private static int indexOf(Field field, List<String> header, ReadOptions options) {
        String chosen = options.columns().get(field);
        if (chosen != null) {
            return header.indexOf(Table.columnName(chosen));
        }
        Tool tool = toolOf(header);
        var names = new ArrayList<>(tool == null ? List.of() : Table.columnNames(tool.pathsOf(field)));
        names.addAll(field.namesOr(null));
        int index = firstOf(names, header);
        boolean mayHaveLabel = field == Field.TIME || field == Field.AUTHOR;
        return index == ABSENT && mayHaveLabel ? firstOf(names, withoutLabels(header)) : index;
    }

    private static int firstOf(List<String> names, List<String> header) {
        return names.stream()
                .mapToInt(header::indexOf)
                .filter(index -> index >= 0)
                .findFirst()
                .orElse(ABSENT);
    }

    private static List<String> withoutLabels(List<String> header) {
        return header.stream().map(name -> LABEL.matcher(name).replaceFirst("")).toList();
    }
}
