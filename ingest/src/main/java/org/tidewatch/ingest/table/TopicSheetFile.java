package org.tidewatch.ingest.table;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.table.TextRows;
import org.tidewatch.core.table.TopicSheet;
import org.tidewatch.core.topic.SheetQuery;
import org.tidewatch.core.topic.TopicName;
import org.tidewatch.ingest.Item.Reject;
import org.tidewatch.ingest.archive.Grid;
import org.tidewatch.ingest.archive.Table;
import org.tidewatch.ingest.archive.content.Content;

/**
 * Reads the topic sheet of episomer or epitweetr. A topic may have several rows. If one of them is refused, the whole
 * topic is left out, since the others would count too few posts under its name.
 */
public final class TopicSheetFile implements Grid.Reader {
    private static final long MOST_BYTES = 5_000_000;
    private static final int MOST_ROWS = 5_000;
    private static final int MOST_CHARACTERS = 5_000;
    private static final String TOPIC = "topic";
    private static final String QUERY = "query";

    private final String file;
    private final Map<String, List<String>> queries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> refusedTopics = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final List<String> refusals = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private int rows;

    private TopicSheetFile(String file) {
        this.file = file;
    }

    /** Fails if no topic can be carried over. The encoding is null for UTF-8. */
    public static TopicSheet read(Path file, @Nullable Charset encoding) {
        if (file.toFile().length() > MOST_BYTES) {
            throw new TidewatchException(file + ": is larger than 5 MB, the limit for a topic sheet");
        }
        var sheet = new TopicSheetFile(file.toString());
        Grid.read(Content.of(file), null, encoding, sheet);
        var topics = new TreeMap<String, String>();
        sheet.queries.forEach((name, ofRows) -> {
            if (!sheet.refusedTopics.contains(name)) {
                topics.put(name, SheetQuery.anyOf(ofRows));
            }
        });
        if (topics.isEmpty()) {
            sheet.refusals.add(0, file + ": has no topic that can be carried over");
            throw new TidewatchException(String.join("\n", sheet.refusals));
        }
        return new TopicSheet(topics, sheet.refusals, sheet.notes);
    }

    @Override
    public boolean isHeader(List<String> names) {
        return names.contains(TOPIC) && names.contains(QUERY);
    }

    @Override
    public String wantedHeader() {
        return "the columns Topic and Query";
    }

    @Override
    public Consumer<Table.Row> start(Table.Row header) {
        List<String> names = Table.columnNames(header.cells());
        int topic = TextRows.indexOf(file, List.of(TOPIC), names);
        int query = TextRows.indexOf(file, List.of(QUERY), names);
        if (names.stream().anyMatch(name -> name.contains("alpha"))) {
            note("The sheet's alphas are not carried over: all series share one budget of false alarms.");
        }
        return row ->
                add(row.line(), nameIn(row.cells().get(topic)), tidy(row.cells().get(query)));
    }

    /** Nobody can tell which topic an unreadable line belongs to, so no topic is known to be whole. */
    @Override
    public void reject(Reject reject) {
        throw new TidewatchException(reject.message());
    }

    @Override
    public void note(String note) {
        notes.add(note);
    }

    private void add(long line, String name, String query) {
        // The sheet's formulas go on below its last topic.
        if (name.isEmpty() && query.isEmpty()) {
            return;
        }
        if (++rows > MOST_ROWS) {
            throw new TidewatchException(file + ": has more than " + MOST_ROWS + " queries, which is the limit");
        }
        if (name.isEmpty()) {
            throw new TidewatchException(
                    "%s, row %s: has a query and no topic; name the topic on each of its rows".formatted(file, line));
        }
        try {
            TopicName.problemWith(name).ifPresent(problem -> {
                throw new TidewatchException(problem);
            });
            if (query.length() > MOST_CHARACTERS) {
                throw new TidewatchException("the query is longer than " + MOST_CHARACTERS + " characters; split it");
            }
            String translated = SheetQuery.translate(query);
            queries.computeIfAbsent(name, unused -> new ArrayList<>()).add(translated);
        } catch (TidewatchException e) {
            refusedTopics.add(name);
            refusals.add("Row %s: %s. The topic '%s' is left out.".formatted(line, e.getMessage(), name));
        }
    }

    /** Rows belong to one topic however its letters are encoded. */
    private static String nameIn(String cell) {
        return tidy(Normalizer.normalize(cell, Normalizer.Form.NFKC));
    }

    private static String tidy(String cell) {
        return cell.replaceAll("(?U)[\\s\\p{Cntrl}]+", " ").strip();
    }
}
