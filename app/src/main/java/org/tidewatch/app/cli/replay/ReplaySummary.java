package org.tidewatch.app.cli.replay;

import java.io.PrintWriter;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.Flags;
import org.tidewatch.core.alert.EpisodeCount;
import org.tidewatch.core.alert.EpisodeKind;
import org.tidewatch.core.post.SyntheticPosts;
import org.tidewatch.core.report.Disclosure;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.theme.Themes;
import org.tidewatch.core.work.ReplayResult;

/** The closing account of a replay. */
public final class ReplaySummary {
    private ReplaySummary() {}

    static void print(ReplayResult result, PrintWriter out) {
        out.println("Data set: " + result.dataSet().name());
        if (result.dataSet().synthetic()) {
            out.println(SyntheticPosts.NOTICE);
        }
        printAccounts(result.accounts(), out);
        printRejects(result.rejects(), out);
        printMissingAuthors(result.authorless(), out);
        printDays(result.days(), out);
        if (result.sample() != null) {
            out.printf(
                    Locale.ROOT,
                    "Sample: the signals of 'all' are counted in %,d of its %,d posts. Its posts and authors, and every figure of a topic, are full counts.%n",
                    result.sample().drawn(),
                    result.sample().posts());
        }
        if (result.unscored() != null) {
            LanguageSummary.printUnscored(
                    result.unscored().byLanguage(), result.unscored().posts(), out);
        }
        LanguageSummary.printSeries(result.languages(), out);
        printPlaces(result.placed(), out);
        printAlerts(result.alerts(), out);
        if (result.themes() != null) {
            printThemes(result.themes(), out);
        }
        if (result.cohorts() != null) {
            printCohorts(result.cohorts(), result.unscored() != null, out);
        }
        result.changedFiles()
                .forEach(file -> out.println(file + " changed while it was read, so it cannot be verified."));
    }

    public static void printAlerts(ReplayResult.AlertCounts alerts, PrintWriter out) {
        out.printf(Locale.ROOT, "Alerts: %,d%n", alerts.daily());
        if (alerts.inLanguages() > 0) {
            out.printf(Locale.ROOT, "Further alerts in single languages: %,d%n", alerts.inLanguages());
        }
        if (alerts.inPlaces() > 0) {
            out.printf(Locale.ROOT, "Further alerts in places: %,d%n", alerts.inPlaces());
        }
        out.printf(Locale.ROOT, "Hourly alerts: %,d%n", alerts.hourly());
        out.printf(Locale.ROOT, "Episodes: %,d%n", alerts.episodes());
        for (EpisodeKind kind : EpisodeKind.values()) {
            printKind(kind, alerts.byKind(), out);
        }
        alerts.warmingUp().forEach(out::println);
    }

    private static void printKind(EpisodeKind kind, List<EpisodeCount> counts, PrintWriter out) {
        String severities = counts.stream()
                .filter(count -> count.kind() == kind)
                .sorted(Comparator.comparing(EpisodeCount::severity).reversed())
                .map(count -> String.format(
                        Locale.ROOT,
                        "%,d of %s severity",
                        count.episodes(),
                        count.severity().id()))
                .collect(Collectors.joining(", "));
        if (!severities.isEmpty()) {
            out.println("  " + kind.label() + ": " + severities);
        }
    }

    public static void printAccounts(Map<Outcome, Long> accounts, PrintWriter out) {
        printInputs(accounts.values().stream().mapToLong(Long::longValue).sum(), out);
        for (Outcome outcome : Outcome.values()) {
            printCount(accounts.getOrDefault(outcome, 0L), outcome.id(), outcome.meaning(), out);
        }
    }

    static void printPlaces(ReplayResult.@Nullable Placed placed, PrintWriter out) {
        if (placed != null) {
            out.printf(
                    Locale.ROOT,
                    "Places: of %,d posts, %,d name one and %,d have an origin%s%n",
                    placed.posts(),
                    placed.naming(),
                    placed.withOrigin(),
                    placed.naming() + placed.withOrigin() == 0
                            ? ""
                            : " (files hold them with --by place or --by origin)");
        }
    }

    static void printInputs(long inputs, PrintWriter out) {
        out.printf(Locale.ROOT, "%,12d inputs%n", inputs);
    }

    static void printCount(long count, String name, String meaning, PrintWriter out) {
        out.printf(Locale.ROOT, "%,12d %-9s %s%n", count, name, meaning);
    }

    static void printRejects(List<String> rejects, PrintWriter out) {
        rejects.forEach(reject -> out.println(" ".repeat(13) + Flags.in(reject)));
    }

    static void printMissingAuthors(ReplayResult.Authorless missing, PrintWriter out) {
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

    static void printDays(ReplayResult.Days days, PrintWriter out) {
        out.printf(
                Locale.ROOT,
                "Days: %,d, from %s to %s (%s)%n",
                ChronoUnit.DAYS.between(days.first(), days.last()) + 1,
                days.first(),
                days.last(),
                days.zone().getId());
        printEmpty(days.zero(), "counted as zero", out);
        printEmpty(days.undeclared(), "missing; if they were collected, add --covered", out);
        printEmpty(days.unrecorded(), "missing; no recording covers them", out);
        if (days.concealed() > 0) {
            out.printf(
                    Locale.ROOT,
                    "The recording lacks %,d posts, as their authors wish or may wish. They are filtered: counts are lower"
                            + " than they were live, and shares are of the other posts. A minute in which over a tenth of the"
                            + " wishes were unknown is not covered.%n",
                    days.concealed());
        }
    }

    private static void printThemes(ReplayResult.ThemeCounts themes, PrintWriter out) {
        out.printf(
                Locale.ROOT,
                "Themes, day by day: %,d; %s%n",
                themes.found(),
                themes.judged()
                        ? String.format(Locale.ROOT, "%,d of them are emerging", themes.emerging())
                        : "none can be emerging without " + Themes.LEAST_DAYS + " days before it");
    }

    private static void printCohorts(ReplayResult.Cohorts users, boolean scored, PrintWriter out) {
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
