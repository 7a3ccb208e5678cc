package org.tidewatch.research.users;

import static org.tidewatch.research.ResearchSettings.PROBE;
import static org.tidewatch.research.ResearchSettings.REPEATS;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.post.AuthorSource;
import org.tidewatch.research.Cancellation;
import org.tidewatch.research.Checks;
import org.tidewatch.research.EncoderChoice;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.research.plot.Plot;
import org.tidewatch.research.users.corpus.Population;
import org.tidewatch.research.users.corpus.UserCorpus;
import org.tidewatch.research.users.settings.UserSettings;
import org.tidewatch.research.users.settings.View;
import org.tidewatch.research.users.views.MeanView;
import org.tidewatch.scorer.Embedder;

/**
 * The vectors of an archive's users, and how well they predict an attribute.
 *
 * @param probe null if no attribute was named
 * @param probed a result for each of the study's spaces, or none
 */
public record UserEmbedding(UserStudy study, @Nullable Probe probe, List<Probe.Result> probed) {
    /**
     * What to make of the users.
     *
     * @param attribute the name of the column to probe, or null
     * @param repeats how often the probe's folds are drawn
     */
    public record Request(UserSettings settings, @Nullable String attribute, int repeats) {
        public Request {
            Checks.within(REPEATS, repeats, 1, 100);
            ScoreGuard.checkName(PROBE, attribute);
        }
    }

    /** The encoder is loaded only for the view {@link View#MEAN}. */
    public static UserEmbedding run(
            Request request, AuthorSource source, EncoderChoice encoder, ProgressListener progress) {
        return Cancellation.onWorkers(encoder.settings().threads(), () -> {
            UserSettings settings = request.settings();
            Population population = source.read(() -> new UserCorpus(settings)).population();
            Probe probe = request.attribute() == null
                    ? null
                    : new Probe(population, source.attributes(), request.repeats(), settings.seed());
            UserStudy study;
            try (Embedder embedder = settings.views().contains(View.MEAN) ? encoder.open() : null) {
                study = UserStudy.of(
                        population,
                        settings,
                        embedder == null ? null : new MeanView(embedder::embed, progress),
                        source::isName);
            }
            return new UserEmbedding(
                    study,
                    probe,
                    probe == null
                            ? List.of()
                            : study.spaces().stream().map(probe::of).toList());
        });
    }

    public Plot plot() {
        return UserPlot.of(study, probe, probed);
    }
}
