package org.tidewatch.app.cli.research.users;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.tidewatch.research.evaluation.TextTable;
import org.tidewatch.research.users.Cohorts;
import org.tidewatch.research.users.Probe;
import org.tidewatch.research.users.Tuning;
import org.tidewatch.research.users.UserEmbedding;
import org.tidewatch.research.users.UserPlot;
import org.tidewatch.research.users.UserStudy;
import org.tidewatch.research.users.corpus.Profile;
import org.tidewatch.research.users.settings.UserSettings;
import org.tidewatch.runtime.pipeline.AuthorFiles;

/** What {@code embed-users} says of its results. */
final class UserSummary {
    private UserSummary() {}

    static void print(
            UserEmbedding embedding, UserSettings settings, AuthorFiles source, long rejects, PrintWriter out) {
        UserStudy study = embedding.study();
        long withoutAuthor = source.withoutAuthor();
        List<Profile> authors = study.population().authors();
        out.printf(
                Locale.ROOT,
                "%,d posts and reposts by %,d authors, of whom %,d have %,d or more.%n",
                authors.stream().mapToLong(Profile::posts).sum(),
                authors.size(),
                study.population().users().size(),
                settings.minPosts());
        if (withoutAuthor + rejects > 0) {
            out.printf(
                    Locale.ROOT,
                    "Left out: %,d posts with no author, and %,d unreadable lines.%n",
                    withoutAuthor,
                    rejects);
        }
        if (source.concealed() > 0) {
            out.printf(Locale.ROOT, "Left out: %,d posts whose authors ask not to be shown.%n", source.concealed());
        }
        if (settings.period() != null && study.population().rows().stream().allMatch(row -> row.period() == null)) {
            out.println("No user has that many in one period. Choose a longer --period, or lower --min-posts.");
        }
        var table = new TextTable().row("view", "dimensions", "users");
        embedding.spaces().forEach(space -> table.row(space.name(), "" + space.dimensions(), "" + space.covered()));
        out.printf("%n%s%n%n", table);
        List<Cohorts.Cohort> cohorts = study.cohorts().list();
        cohorts.forEach(cohort -> out.println(UserPlot.describe(cohort)));
        if (cohorts.size() < settings.cohorts()) {
            out.printf(
                    Locale.ROOT,
                    "%d of %d clusters had fewer than ten users, who joined the nearest other.%n",
                    settings.cohorts() - cohorts.size(),
                    settings.cohorts());
        }
    }

    static void print(Probe probe, int users, List<Probe.Result> results, PrintWriter out) {
        out.printf(
                Locale.ROOT,
                "Probe of %,d of the %,d users, %s. Always naming the most usual value is right for %s.%n",
                probe.users(),
                users,
                probe.classes().toString().replaceAll("\\p{Cntrl}", " "),
                percent(probe.baseline()));
        var table = new TextTable().row("view", "accuracy", "95% interval", "balanced");
        results.forEach(result -> table.row(
                result.space(),
                percent(result.accuracy().value()),
                percent(result.accuracy().low()) + " to "
                        + percent(result.accuracy().high()),
                percent(result.balanced())));
        out.printf("%n%s%n%n", table);
    }

    static void print(Tuning tuning, PrintWriter out) {
        out.println("The views' weights in 'tuned': "
                + tuning.weights().entrySet().stream()
                        .map(view -> view.getKey() + " " + percent(view.getValue()))
                        .collect(Collectors.joining(", ")));
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }
}
