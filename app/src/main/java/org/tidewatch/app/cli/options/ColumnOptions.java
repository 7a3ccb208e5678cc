package org.tidewatch.app.cli.options;

import java.nio.charset.Charset;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.ingest.archive.Field;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How to read files of posts: their encoding, and the columns or JSON fields that do not have a usual name. */
public final class ColumnOptions {
    private final Map<Field, String> columns = new EnumMap<>(Field.class);

    @Mixin
    private EncodingOption encoding;

    @Option(
            names = "--text-column",
            paramLabel = "NAME",
            description = "The column, or dotted JSON path, of a post's text.")
    void text(String name) {
        columns.put(Field.TEXT, name);
    }

    @Option(names = "--time-column", paramLabel = "NAME", description = "The column of times.")
    void time(String name) {
        columns.put(Field.TIME, name);
    }

    @Option(names = "--id-column", paramLabel = "NAME", description = "The column of ids.")
    void id(String name) {
        columns.put(Field.ID, name);
    }

    @Option(names = "--author-column", paramLabel = "NAME", description = "The column of authors.")
    void author(String name) {
        columns.put(Field.AUTHOR, name);
    }

    @Option(names = "--language-column", paramLabel = "NAME", description = "The column of languages.")
    void language(String name) {
        columns.put(Field.LANGUAGE, name);
    }

    @Option(names = "--repost-column", paramLabel = "NAME", description = "The column that marks reposts.")
    void repost(String name) {
        columns.put(Field.REPOST, name);
    }

    public @Nullable Charset encoding() {
        return encoding.charset();
    }

    public Map<Field, String> columns() {
        return columns;
    }

    /** With the column of {@code --split-by}, which only a command that counts has. */
    public Map<Field, String> columns(@Nullable String splitBy) {
        var all = new EnumMap<>(columns);
        if (splitBy != null) {
            all.put(Field.SPLIT, splitBy);
        }
        return all;
    }
}
