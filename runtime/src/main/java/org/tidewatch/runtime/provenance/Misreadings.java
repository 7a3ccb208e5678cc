package org.tidewatch.runtime.provenance;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.tidewatch.core.SettingFault;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.ingest.archive.Archive;
import org.tidewatch.ingest.archive.Field;
import org.tidewatch.ingest.archive.Findings;
import org.tidewatch.ingest.archive.Layout;
import org.tidewatch.ingest.archive.ReadOptions;
import org.tidewatch.ingest.archive.Table;

/** Finds out whether a manifest of release 0.1.0 cannot be verified because that release misread its files. */
public final class Misreadings implements Findings {
    private static final String RELEASE = "0.1.0";

    /** The usual names of authors and reposts that the release knew. */
    private static final Set<String> NAMES_IT_KNEW = Set.of("""
            author_id user_id_str user_id userid from_user_id author_did user author screen_name user_screen_name
            from_user author_username author_handle handle username user_username account_acct account user_name
            author_name from_user_name name did is_retweet isretweet is_repost retweeted_status_id retweet_status_id
            retweet_id referenced_tweets_retweeted_id reblog_id""".split("\\s+"));

    private final ReadOptions options;
    private final Set<String> found = new LinkedHashSet<>();

    private Misreadings(ReadOptions options) {
        this.options = options;
    }

    /** A sentence for each way in which the files are now read differently. It reads them once more. */
    public static List<String> between(Manifest recorded, Manifest now, List<Path> files) {
        boolean same =
                now.results().equals(recorded.results()) && now.accounts().equals(recorded.accounts());
        if (same || !recorded.tidewatch().startsWith(RELEASE)) {
            return List.of();
        }
        var misreadings = new Misreadings(recorded.settings().reading());
        files.stream()
                .filter(Files::isRegularFile)
                .forEach(file -> Archive.read(file, misreadings.options, item -> {}, misreadings));
        if (rejected(now) < rejected(recorded) && hashes(now).equals(hashes(recorded))) {
            misreadings.found.add("release " + RELEASE + " rejected inputs of these files that are now read");
        }
        return List.copyOf(misreadings.found);
    }

    /** The failure of a rerun, which says so if the release read only a part of a file that is now refused. */
    public static TidewatchException explaining(TidewatchException failure, Manifest recorded) {
        SettingFault fault = ExceptionUtils.throwableOfType(failure, SettingFault.class);
        if (fault == null
                || !fault.setting().equals(ReadOptions.ENCODING)
                || !recorded.tidewatch().startsWith(RELEASE)) {
            return failure;
        }
        return new TidewatchException(
                "Release %s misread an input: it left out the rows that are not UTF-8. Its counts cannot be verified, so replay the files again. %s"
                        .formatted(RELEASE, failure.getMessage()),
                failure);
    }

    @Override
    public void layout(Layout layout) {
        for (Field field : List.of(Field.AUTHOR, Field.REPOST)) {
            String column = layout.columns().get(field);
            if (column != null
                    && !options.columns().containsKey(field)
                    && !NAMES_IT_KNEW.contains(Table.columnName(column))) {
                adjusted(layout.source(), "the column " + column + " was found");
            }
        }
    }

    @Override
    public void adjusted(String source, String how) {
        found.add("release %s misread %s; this time %s".formatted(RELEASE, source, how));
    }

    private static long rejected(Manifest manifest) {
        return manifest.accounts().getOrDefault(Outcome.REJECTED, 0L);
    }

    private static List<String> hashes(Manifest manifest) {
        return manifest.inputs().stream()
                .map(input -> String.valueOf(input.sha256()))
                .sorted()
                .toList();
    }
}
