package org.tidewatch.research.users;

import static org.tidewatch.research.ResearchSettings.FUSE;
import static org.tidewatch.research.ResearchSettings.IMAGE_ENCODER;
import static org.tidewatch.research.ResearchSettings.PROBE;
import static org.tidewatch.research.ResearchSettings.PROFILE;
import static org.tidewatch.research.ResearchSettings.REPEATS;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.post.AuthorSource;
import org.tidewatch.core.post.ViewInputs;
import org.tidewatch.research.Cancellation;
import org.tidewatch.research.Checks;
import org.tidewatch.research.EncoderChoice;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.research.plot.Plot;
import org.tidewatch.research.users.corpus.Population;
import org.tidewatch.research.users.corpus.UserCorpus;
import org.tidewatch.research.users.settings.Fusion;
import org.tidewatch.research.users.settings.UserSettings;
import org.tidewatch.research.users.settings.View;
import org.tidewatch.research.users.views.ImageView;
import org.tidewatch.research.users.views.MeanView;
import org.tidewatch.scorer.Embedder;
import org.tidewatch.scorer.image.ImageEncoder;

/**
 * The vectors of an archive's users, and how well they predict an attribute.
 *
 * @param probe null if no attribute was named
 * @param probed a result for each of the {@link #spaces}, or none
 * @param tuning null unless {@link Fusion#TUNED} was asked for
 */
public record UserEmbedding(
        UserStudy study,
        @Nullable Probe probe,
        List<Probe.Result> probed,
        @Nullable Tuning tuning) {
    /**
     * What to make of the users.
     *
     * @param attribute the name of the column to probe, or null
     * @param repeats how often the probe's folds are drawn
     * @param imageEncoder for {@link View#IMAGES}: an ONNX file, or a folder or Hub id that has one
     */
    public record Request(
            UserSettings settings,
            @Nullable String attribute,
            int repeats,
            @Nullable String imageEncoder) {
        public Request {
            Checks.within(REPEATS, repeats, 1, 100);
            ScoreGuard.checkName(PROBE, attribute);
            Checks.require(
                    attribute != null || !settings.fusions().contains(Fusion.TUNED),
                    FUSE,
                    FUSE + " tuned needs the column to tune for; name it with " + PROBE);
            Checks.require(
                    settings.views().contains(View.IMAGES) == (imageEncoder != null),
                    IMAGE_ENCODER,
                    "The view 'images' needs " + IMAGE_ENCODER + ", and no other view takes it");
        }
    }

    /** The sentence encoder is loaded only for the view {@link View#MEAN}. */
    public static UserEmbedding run(
            Request request, AuthorSource source, EncoderChoice encoder, ProgressListener progress) {
        return Cancellation.onWorkers(encoder.settings().threads(), () -> {
            UserSettings settings = request.settings();
            Population population = source.read(() -> new UserCorpus(settings)).population();
            Probe probe = request.attribute() == null
                    ? null
                    : new Probe(population, source.attributes(), request.repeats(), settings.seed());
            ViewInputs inputs = source.inputs(population.terms().allWords());
            ScoreGuard.checkColumns(PROFILE, inputs.fields().values());
            UserStudy study;
            try (ImageEncoder images = request.imageEncoder() == null
                            ? null
                            : new ImageEncoder(request.imageEncoder(), encoder.access());
                    Embedder texts = settings.views().contains(View.MEAN) ? encoder.open() : null) {
                var fitter = new ViewFitter(
                        population,
                        settings,
                        inputs,
                        texts == null ? null : new MeanView(texts::embed, progress),
                        images == null ? null : new ImageView(images::embed, progress));
                study = UserStudy.of(fitter, source::isName);
            }
            return probe == null ? new UserEmbedding(study, null, List.of(), null) : probing(study, probe, settings);
        });
    }

    private static UserEmbedding probing(UserStudy study, Probe probe, UserSettings settings) {
        Tuning tuning = settings.fusions().contains(Fusion.TUNED) ? Tuning.of(study.views(), probe) : null;
        List<Probe.Result> results = Stream.concat(
                        study.spaces().stream().map(probe::of),
                        Stream.ofNullable(tuning).map(Tuning::probed))
                .toList();
        return new UserEmbedding(study, probe, results, tuning);
    }

    /** The study's spaces, and then the tuned one. */
    public List<UserVectors> spaces() {
        return Stream.concat(study.spaces().stream(), Stream.ofNullable(tuning).map(Tuning::space))
                .toList();
    }

    public Plot plot() {
        return UserPlot.of(study, probe, probed);
    }
}
