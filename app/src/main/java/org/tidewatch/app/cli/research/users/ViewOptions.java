package org.tidewatch.app.cli.research.users;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.research.users.settings.Fusion;
import org.tidewatch.research.users.settings.PeriodLength;
import org.tidewatch.research.users.settings.UserSettings;
import org.tidewatch.research.users.settings.View;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** How users become vectors and cohorts. */
final class ViewOptions {
    /** Cohorts and the plot need a fusion that has not seen the probed column, so tuning never stands alone. */
    private static final List<Fusion> WITH_TUNING = List.of(Fusion.CONCAT, Fusion.TUNED);

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--views",
            paramLabel = "VIEW",
            split = ",",
            description = "Any of mean, lsa, lda, lda-posts, word2vec, doc2vec, doc2vec-posts, deepwalk, node2vec, nmf,"
                    + " reposts, likes, profile and images. Default: mean,lsa,lda.")
    private List<String> views = List.of("mean", "lsa", "lda");

    @Option(
            names = "--fuse",
            paramLabel = "HOW",
            split = ",",
            description = "Joins two views or more by any of concat, cca, wgcca, dcca and tuned, which needs --probe."
                    + " Cohorts use the first that is not tuned. Default: concat, and with --probe also tuned.")
    private @Nullable List<Fusion> fusions;

    @Option(
            names = "--view-weights",
            paramLabel = "VIEW=W",
            split = ",",
            description = "How much each view counts in wgcca and dcca. Default: 1 each.")
    private Map<String, Double> weights = new LinkedHashMap<>();

    @Option(
            names = "--cohorts",
            paramLabel = "K",
            description = "Clusters the users into at most K cohorts, of ten users or more each.")
    private @Nullable Integer cohorts;

    @Option(
            names = "--period",
            paramLabel = "LENGTH",
            description = "Also gives each user a vector for each day, week, month, quarter or year.")
    private @Nullable PeriodLength period;

    @Option(
            names = "--min-posts",
            paramLabel = "N",
            description = "The posts and reposts that a user, or a user's period, needs for a vector. Default: 5.")
    private int minPosts = 5;

    @Option(
            names = "--mean-posts",
            paramLabel = "N",
            description = "How many of those the view 'mean' draws and encodes, at most. Default: 25.")
    private int meanPosts = 25;

    @Option(
            names = "--dimensions",
            paramLabel = "N",
            description = "Of cca, wgcca, and each view but mean and lda. Default: 64.")
    private int dimensions = 64;

    @Option(names = "--topics", paramLabel = "N", description = "Of lda and lda-posts. Default: 50.")
    private int topics = 50;

    @Option(names = "--sweeps", paramLabel = "N", description = "Of their Gibbs sampler. Default: 50.")
    private int sweeps = 50;

    @Option(
            names = "--epochs",
            paramLabel = "N",
            description = "Passes of word2vec and doc2vec over the posts. Default: 10.")
    private int epochs = 10;

    @Option(
            names = "--walk-return",
            paramLabel = "P",
            description = "node2vec's p: above 1, walks turn back less often. Default: 1.")
    private double walkReturn = 1;

    @Option(
            names = "--walk-in-out",
            paramLabel = "Q",
            description = "node2vec's q: below 1, walks move outward more often. Default: 0.5.")
    private double walkInOut = 0.5;

    @Option(names = "--seed", paramLabel = "N", description = "Of every sample, walk and fold. Default: 1.")
    private long seed = 1;

    UserSettings settings(InputOptions inputs, boolean probed, Calendar calendar) {
        List<View> chosen = inputs.complete(
                views.stream().map(name -> viewOf("--views", name)).toList());
        if (cohorts != null && cohorts == 0) {
            throw new ParameterException(command.commandLine(), "--cohorts must be from 2 to 100");
        }
        var byView = new EnumMap<View, Double>(View.class);
        weights.forEach((name, weight) -> byView.put(viewOf("--view-weights", name), weight));
        return new UserSettings(
                chosen,
                fusionsOf(chosen, probed),
                byView,
                minPosts,
                meanPosts,
                dimensions,
                topics,
                sweeps,
                epochs,
                walkReturn,
                walkInOut,
                cohorts == null ? 0 : cohorts,
                period,
                calendar,
                seed);
    }

    private List<Fusion> fusionsOf(List<View> chosen, boolean probed) {
        if (fusions == null) {
            return chosen.size() == 1 ? List.of() : probed ? WITH_TUNING : List.of(Fusion.CONCAT);
        }
        List<Fusion> asked = fusions.stream().distinct().toList();
        return asked.equals(List.of(Fusion.TUNED)) ? WITH_TUNING : asked;
    }

    private View viewOf(String option, String name) {
        return Arrays.stream(View.values())
                .filter(view -> view.id().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> new ParameterException(
                        command.commandLine(),
                        "%s: '%s' is not one of %s"
                                .formatted(
                                        option,
                                        name,
                                        Arrays.stream(View.values())
                                                .map(View::id)
                                                .toList())));
    }
}
