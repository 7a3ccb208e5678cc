package org.tidewatch.app.cli.replay;

import java.io.PrintWriter;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.tidewatch.core.report.Disclosure;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.ingest.authors.CohortSplit;
import org.tidewatch.runtime.pipeline.MissingAuthors;
import org.tidewatch.runtime.pipeline.Replay;
import org.tidewatch.runtime.pipeline.ReplayDays;
import org.tidewatch.runtime.pipeline.WarmUp;
import org.tidewatch.runtime.provenance.Manifest;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.series.StoredRow;

/** The closing account of a replay. */
public final class ReplaySummary {
    private ReplaySummary() {}

    static void print(Store store, Replay.Result result, List<String> rejects, PrintWriter out) {
        Manifest manifest = result.manifest();
        out.println("Data set: " + result.dataSet().name());
        printAccounts(manifest.accounts(), out);
        printRejects(rejects, out);
        printMissingAuthors(result.missingAuthors(), out);
        printDays(result.days(), manifest.settings().reading().zone(), out);
        printLanguages(store, result, out);
        printAlerts(store, result.dataSet().id(), out);
        if (result.cohorts() != null) {
            printCohorts(result.cohorts(), manifest.model() != null, out);
        }
        manifest.inputs().stream()
                .filter(input -> input.sha256() == null)
                .forEach(input -> out.println(input.name() + " changed while it was read, so it cannot be verified."));
    }

    public static void printAlerts(Store store, String dataSetId, PrintWriter out) {
        long inLanguages = store.alerts().countInLanguages(dataSetId, Grain.DAY);
        out.printf(Locale.ROOT, "Alerts: %,d%n", store.alerts().count(dataSetId, Grain.DAY) - inLanguages);
        if (inLanguages > 0) {
            out.printf(Locale.ROOT, "Further alerts in single languages: %,d%n", inLanguages);
        }
        out.printf(Locale.ROOT, "Hourly alerts: %,d%n", store.alerts().count(dataSetId, Grain.HOUR));
        out.printf(Locale.ROOT, "Episodes: %,d%n", store.episodes().count(dataSetId));
        WarmUp.notesOn(store.baselines().warmingUp(dataSetId)).forEach(out::println);
    }

    public static void printAccounts(Map<Outcome, Long> accounts, PrintWriter out) {
        printInputs(accounts.values().stream().mapToLong(Long::longValue).sum(), out);
        for (Outcome outcome : Outcome.values()) {
            printCount(accounts.getOrDefault(outcome, 0L), outcome.id(), outcome.meaning(), out);
        }
    }

    static void printInputs(long inputs, PrintWriter out) {
        out.printf(Locale.ROOT, "%,12d inputs%n", inputs);
    }

    static void printCount(long count, String name, String meaning, PrintWriter out) {
        out.printf(Locale.ROOT, "%,12d %-9s %s%n", count, name, meaning);
    }

    static void printRejects(List<String> rejects, PrintWriter out) {
        rejects.forEach(reject -> out.println(" ".repeat(13) + reject));
    }

    static void printMissingAuthors(MissingAuthors missing, PrintWriter out) {
        if (missing.posts() > 0) {
            out.printf(
                    Locale.ROOT,
                    "No author: %,d of %,d posts, which are in no count of authors.%n",
                    missing.posts(),
                    missing.total());
        }
        List<String> files = missing.files();
        if (!files.isEmpty()) {
            out.printf(
                    "  No author was found in %s. If there is a column of authors, name it with --author-column.%n",
                    files.get(0) + (files.size() > 1 ? " and " + (files.size() - 1) + " more" : ""));
        }
    }

    static void printDays(ReplayDays days, ZoneId zone, PrintWriter out) {
        out.printf(
                Locale.ROOT,
                "Days: %,d, from %s to %s (%s)%n",
                ChronoUnit.DAYS.between(days.first(), days.last()) + 1,
                days.first(),
                days.last(),
                zone.getId());
        printEmpty(days.zero(), "counted as zero", out);
        printEmpty(days.undeclared(), "missing; if they were collected, add --covered", out);
        printEmpty(days.unrecorded(), "missing; no recording covers them", out);
    }

    private static void printLanguages(Store store, Replay.Result result, PrintWriter out) {
        String id = result.dataSet().id();
        Manifest manifest = result.manifest();
        if (manifest.model() != null) {
            Calendar calendar = manifest.settings().calendar();
            var span = new Span(
                    calendar.startOf(result.days().first()),
                    calendar.startOf(result.days().last().plusDays(1)));
            List<StoredRow> days = store.signals()
                    .of(id, SeriesVersion.ALL_TOPIC, Slice.ALL, Grain.DAY, span, List.of(Measures.POSTS));
            long posts = days.stream()
                    .mapToLong(day -> day.row().amountOf(Measures.POSTS).count())
                    .sum();
            LanguageSummary.printUnscored(store.languages().unscoredIn(id, days), posts, out);
        }
        LanguageSummary.printSeries(store.languages().withSeries(id), out);
    }

    private static void printCohorts(CohortSplit.Attendance users, boolean scored, PrintWriter out) {
        out.printf(
                Locale.ROOT,
                "A cohort's day is missing where under %d of its users wrote, or where it would give such a day away.%n",
                Disclosure.LEAST);
        if (scored) {
            out.println("Suicide signals are left unscored, as they are never joined to cohorts of users.");
        }
        if (users.absent() > 0) {
            out.printf(
                    Locale.ROOT,
                    "%,d of the %,d users in the file of cohorts match no author here. If they did write, their"
                            + " pseudonyms were changed, even if only in letter case, and their posts are in cohort:none.%n",
                    users.absent(),
                    users.listed());
        }
    }

    private static void printEmpty(long days, String treatment, PrintWriter out) {
        if (days > 0) {
            out.printf(Locale.ROOT, "Days with no post: %,d, %s%n", days, treatment);
        }
    }
}
