package org.tidewatch.sink.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.time.YearMonth;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Digests;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.CustomTally;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.theme.FoundTheme;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Period;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.alerts.StoredAlert;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.sink.series.StoredRow;

/**
 * A digest of a data set's numbers, in enough parts to say where two differ. Series versions are left out, so another
 * model that finds the same has the same results.
 *
 * @param sha256 over the digests of the months, the weeks and the alerts
 * @param totals by topic and signal, the count of all days together
 * @param months by local month, a SHA-256 of the hours and days: every figure of the rows with posts, and what was collected
 * @param themesSha256 of the themes of every day and topic; null if none were looked for
 */
public record Results(
        String sha256,
        Map<String, Map<String, Long>> totals,
        Map<String, String> months,
        long alerts,
        String alertsSha256,
        @Nullable String themesSha256) {

    /** Takes the lines that are digested, each with its bucket. */
    interface Lines {
        void add(Bucket bucket, String line);
    }

    /** Its work follows the posts, however many series there are. */
    public static Results of(Store store, StoredDataSet stored) {
        return digest(store, stored, (grain, lines) -> new SparseLines(stored, lines).addAll(store, grain));
    }

    /** As a manifest of format 1 has them: with a line for every series in every bucket. */
    public static Results withEveryZero(Store store, StoredDataSet stored) {
        Span always = Period.ALWAYS.in(stored.calendar());
        return digest(
                store,
                stored,
                (grain, lines) -> store.signals()
                        .forEach(
                                stored.dataSet().id(),
                                grain,
                                always,
                                slice -> !slice.crossed() && !slice.placed(),
                                row -> lines.add(
                                        row.row().bucket(), lineOf(row.version().topic(), row.row()))));
    }

    private static Results digest(Store store, StoredDataSet stored, BiConsumer<Grain, Lines> series) {
        String id = stored.dataSet().id();
        Calendar calendar = stored.calendar();
        var totals = new TreeMap<String, Map<String, Long>>();
        store.signals()
                .forEach(
                        id,
                        Grain.DAY,
                        Period.ALWAYS.in(calendar),
                        Slice.ALL::equals,
                        row -> addTo(
                                totals.computeIfAbsent(row.version().topic(), unused -> new LinkedHashMap<>()), row));
        var digests = new TreeMap<YearMonth, MessageDigest>();
        MessageDigest weeks = Digests.sha256();
        for (Grain grain : Grain.values()) {
            series.accept(grain, (bucket, line) -> {
                var month = YearMonth.from(calendar.dateOf(bucket.start()));
                (grain == Grain.WEEK ? weeks : digests.computeIfAbsent(month, unused -> Digests.sha256()))
                        .update(line.getBytes(UTF_8));
            });
        }
        var months = new TreeMap<String, String>();
        digests.forEach((month, digest) -> months.put(month.toString(), hex(digest.digest())));
        MessageDigest alerts = Digests.sha256();
        for (Grain grain : Grain.values()) {
            store.alerts().forEach(id, grain, alert -> alerts.update(bytesOf(alert)));
        }
        String ofAlerts = hex(alerts.digest());
        String ofAll = hex(Digests.sha256().digest((months + hex(weeks.digest()) + ofAlerts).getBytes(UTF_8)));
        return new Results(ofAll, totals, months, store.alerts().count(id, Grain.DAY), ofAlerts, null);
    }

    /** With the data set's themes in the digest. Their findings on coordination and their hours are left out. */
    public Results withThemes(Store store, StoredDataSet stored) {
        MessageDigest themes = Digests.sha256();
        store.themes().forEach(stored.dataSet().id(), Grain.DAY, Period.ALWAYS.in(stored.calendar()), row -> {
            FoundTheme theme = row.theme();
            List<Object> figures = List.of(
                    row.period().topic(),
                    row.period().date(),
                    theme.id(),
                    theme.words(),
                    theme.posts(),
                    theme.authors(),
                    theme.emerging());
            themes.update((figures + "\n").getBytes(UTF_8));
        });
        String ofThemes = hex(themes.digest());
        return new Results(hex(Digests.sha256(sha256 + ofThemes)), totals, months, alerts, alertsSha256, ofThemes);
    }

    private static void addTo(Map<String, Long> totals, StoredRow stored) {
        stored.forEachSignal(
                (signal, row) -> totals.merge(signal, row.amountOf(signal).count(), Long::sum));
    }

    /** Leaves out zeros, so that a measure added to Tidewatch later does not change an unscored replay's digest. */
    static String lineOf(String topic, SignalRow row) {
        StringBuilder line = startLine(topic, row.series().slice(), row.bucket().start())
                .append(row.bucket().grain().id())
                .append(' ')
                .append(CsvTables.decimal(row.coverage()));
        for (String measure : Measures.NAMES) {
            append(line, measure, row.tally().amountOf(measure));
        }
        for (CustomTally part : row.custom()) {
            append(line, part.task().name(), part.amountOf(part.task().name()));
            part.task().signals().forEach(signal -> append(line, signal, part.amountOf(signal)));
        }
        if (row.population() != null) {
            append(line, "population", row.population());
        }
        return line.append('\n').toString();
    }

    private static byte[] bytesOf(StoredAlert stored) {
        Alert alert = stored.alert();
        return startLine(
                        stored.version().topic(), stored.slice(), alert.bucket().start())
                .append(String.join(
                        " ",
                        alert.signal(),
                        alert.unit().name(),
                        Long.toString(alert.observed()),
                        CsvTables.decimal(alert.expected()),
                        CsvTables.decimal(alert.upper()),
                        CsvTables.decimal(alert.score())))
                .append('\n')
                .toString()
                .getBytes(UTF_8);
    }

    private static StringBuilder startLine(String topic, Slice slice, long time) {
        return new StringBuilder(
                String.join("\0", topic, slice.source(), slice.language(), slice.division(), Long.toString(time), ""));
    }

    private static void append(StringBuilder line, String name, Amount amount) {
        if (amount.count() != 0 || amount.authors() != 0 || amount.anonymous() != 0 || amount.reposts() != 0) {
            line.append(' ').append(name);
            for (long figure : new long[] {amount.count(), amount.authors(), amount.anonymous(), amount.reposts()}) {
                line.append(' ').append(figure);
            }
        }
    }

    private static String hex(byte[] digest) {
        return HexFormat.of().formatHex(digest);
    }
}
