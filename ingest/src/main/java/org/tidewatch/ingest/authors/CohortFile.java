package org.tidewatch.ingest.authors;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Digests;
import org.tidewatch.core.Setting;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.series.Slice;
import org.tidewatch.ingest.Pseudonyms;
import org.tidewatch.ingest.archive.Table;
import org.tidewatch.ingest.archive.content.Lines;

/** The table of each user's cohort, as {@code embed-users} writes it and a replay reads it. It holds no real id. */
public final class CohortFile {
    public static final List<String> COLUMNS = List.of("user", "cohort", "key");

    private static final String FORMAT = "v1-";

    private CohortFile() {}

    /** What every row has in its last column: the format's version, and a check of the secret behind the pseudonyms. */
    public static String keyOf(Pseudonyms pseudonyms) {
        return FORMAT + Digests.shortId(pseudonyms.ofUser(""));
    }

    /** The cohort of each pseudonym. One that the user renamed is still marked as a cohort. */
    static Map<String, String> read(Path file, @Nullable Charset encoding, Pseudonyms pseudonyms) {
        var cohorts = new HashMap<String, String>();
        String ours = keyOf(pseudonyms);
        try (Lines lines = Lines.of(file, encoding)) {
            Table table = Table.open(
                    lines, names -> names.containsAll(COLUMNS), "user, cohort and key, as in embed-users' cohorts.csv");
            table.readAll(row -> {
                List<String> cells = COLUMNS.stream()
                        .map(name ->
                                row.cells().get(table.header().indexOf(name)).strip())
                        .toList();
                String place = file + ":" + row.line() + ": ";
                if (!cells.get(2).equals(ours)) {
                    throw new TidewatchException(place
                            + (cells.get(2).startsWith(FORMAT)
                                    ? "these pseudonyms are another installation's. Name the state folder that embed-users had with "
                                            + new Setting("data") + "."
                                    : "the key is not of a format that this version of Tidewatch reads"));
                }
                if (cells.get(0).isEmpty() || cells.get(1).isEmpty()) {
                    throw new TidewatchException(place + "the user or the cohort is empty");
                }
                if (!Pseudonyms.isOfUser(cells.get(0))) {
                    throw new TidewatchException(place
                            + "the user is no pseudonym, which is a 'u' and 20 letters, digits, '-' or '_'."
                            + " Copy it again from the file that embed-users wrote.");
                }
                String cohort = Slice.COHORT + Strings.CI.removeStart(cells.get(1), Slice.COHORT);
                String before = cohorts.put(cells.get(0), cohort);
                if (before != null && !before.equals(cohort)) {
                    throw new TidewatchException(place + "an earlier row puts this user in another cohort");
                }
            });
        }
        return cohorts;
    }
}
