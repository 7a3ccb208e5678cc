package org.tidewatch.research.users;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.research.plot.Panel;
import org.tidewatch.research.plot.Plot;
import org.tidewatch.research.users.algebra.TruncatedSvd;
import org.tidewatch.research.users.corpus.Profile;
import org.tidewatch.research.users.views.Topic;

/** The picture of a study. Its dots have no name, and no attribute colours them. */
public final class UserPlot {
    private static final int MAX_DOTS = 2_000;
    private static final int WORDS_SHOWN = 12;

    private UserPlot() {}

    public static Plot of(UserStudy study, @Nullable Probe probe, List<Probe.Result> probed) {
        var panels = new ArrayList<Panel>(List.of(map(study)));
        if (probe != null) {
            panels.add(new Panel.Intervals(
                    "The probe, beside always naming the most usual value",
                    "Cross-validated accuracy, with its 95% interval",
                    probed.stream()
                            .map(result -> new Panel.Row(
                                    "",
                                    result.space(),
                                    result.accuracy().value(),
                                    result.accuracy().low(),
                                    result.accuracy().high()))
                            .toList(),
                    probe.baseline()));
        }
        if (!study.drift().isEmpty()) {
            panels.add(new Panel.Lines(
                    "Change from each user's last period",
                    "First day of the period",
                    "Mean cosine distance",
                    study.drift().stream()
                            .map(drift -> Panel.Point.of(drift.group(), drift.period(), drift.distance()))
                            .toList()));
        }
        return new Plot(
                "User embeddings",
                study.cohorts().list().stream().map(UserPlot::describe).toList(),
                panels);
    }

    /** A cohort's name, size and most typical words, on one line. */
    public static String describe(Cohorts.Cohort cohort) {
        return String.format(
                Locale.ROOT,
                "%s, %,d users: %s",
                cohort.name(),
                cohort.users(),
                cohort.words().stream().limit(WORDS_SHOWN).map(Topic.Word::word).collect(Collectors.joining(", ")));
    }

    private static Panel map(UserStudy study) {
        UserVectors space = study.main();
        List<Profile> users = study.population().users();
        int[] rows = IntStream.range(0, users.size())
                .filter(space::has)
                .limit(MAX_DOTS)
                .toArray();
        var dots = new ArrayList<Panel.Dot>();
        float[][] places =
                placesOf(Arrays.stream(rows).mapToObj(space::features).toArray(float[][]::new));
        for (int dot = 0; dot < places.length; dot++) {
            float[] place = Arrays.copyOf(places[dot], 2);
            String cohort = study.cohorts()
                    .byAccount()
                    .getOrDefault(users.get(rows[dot]).account(), "");
            dots.add(new Panel.Dot(cohort, "", place[0], place[1]));
        }
        dots.sort(Comparator.comparing(Panel.Dot::group).thenComparingDouble(Panel.Dot::x));
        return new Panel.Scatter(
                String.format(Locale.ROOT, "%,d of %,d users, in '%s'", rows.length, users.size(), space.name()),
                "First principal component",
                "Second principal component",
                dots);
    }

    private static float[][] placesOf(float[][] centred) {
        return centred.length == 0 ? centred : TruncatedSvd.coordinates(centred, centred.length, 2, 0);
    }
}
