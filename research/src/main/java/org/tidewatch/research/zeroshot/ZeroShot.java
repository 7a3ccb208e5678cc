package org.tidewatch.research.zeroshot;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.RememberingScorer;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.table.TextSource;
import org.tidewatch.research.EncoderChoice;
import org.tidewatch.research.scoring.PostScoring;
import org.tidewatch.scorer.Embedder;
import org.tidewatch.scorer.ModelAccess;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.Scorers;
import org.tidewatch.scorer.chat.Question;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.Method;
import org.tidewatch.scorer.custom.Sampling;

/** Makes a signal from descriptions of its labels, and labels posts with it. */
public final class ZeroShot {
    private static final String USUAL_ENTAILMENT_MODEL =
            "cross-encoder/nli-MiniLM2-L6-H768@b95119ce93d3e065de6214e38cd4a97b0f2f2c6d";

    /** One post's score for one label. A post that is not scored has none. */
    public record Row(String id, String label, double score, boolean counted) {}

    /** The shares are null if no posts were given. */
    public record Result(CustomSignal signal, @Nullable LabelShares shares) {}

    private ZeroShot() {}

    /**
     * Runs the request.
     *
     * @param posts null to only make the signal
     * @param settings give the precision, the device and the threads
     */
    public static Result run(
            ZeroShotRequest request,
            @Nullable TextSource posts,
            ScorerSettings settings,
            ModelAccess access,
            Consumer<Row> rows) {
        if (request.kind() == ZeroShotRequest.Kind.EMBEDDING) {
            var encoder = new EncoderChoice(requireNonNullElse(request.model(), ModelChoice.BUNDLED), settings, access);
            List<String> languages = request.signal().languagesGiven(encoder.languages());
            try (Embedder embedder = encoder.open()) {
                CustomSignal signal = signalOf(
                        request,
                        DescriptionMethod.byEmbedding(
                                request.labels(), request.exclusive(), languages, embedder::embed, embedder.id()),
                        encoder.languages());
                return label(request, signal, posts, () -> embedder.intoScorerOf(signal), rows);
            }
        }
        ScorerSettings asked = settings.withSignals(List.of(signalOf(
                request,
                byAsking(request),
                request.model() == null ? List.of("en") : Embedder.languagesOf(request.model()))));
        // Preparing checks the model, and names it by its commit.
        ScorerSettings pinned =
                request.kind() == ZeroShotRequest.Kind.ENTAILMENT ? Scorers.prepare(asked, access) : asked;
        return label(request, pinned.signals().get(0), posts, () -> Scorers.openCustomOnly(pinned, access), rows);
    }

    private static DescriptionMethod byAsking(ZeroShotRequest request) {
        boolean chat = request.kind() == ZeroShotRequest.Kind.CHAT;
        var options = new HashMap<String, String>();
        if (request.sample() != null) {
            options.put(Sampling.OPTION, request.sample());
        }
        if (request.chatRequest() != null) {
            options.put(Question.OPTION, request.chatRequest());
        }
        if (!chat && request.exclusive() && request.labels().rest() >= 0) {
            options.put(
                    Method.Asked.REST,
                    request.labels().names().get(request.labels().rest()));
        }
        return DescriptionMethod.byAsking(
                request.labels(),
                request.exclusive(),
                chat ? Method.Asked.CHAT : Method.Asked.ENTAILMENT,
                requireNonNullElse(request.model(), USUAL_ENTAILMENT_MODEL),
                options);
    }

    private static CustomSignal signalOf(
            ZeroShotRequest request, DescriptionMethod method, List<String> languagesOfModel) {
        return request.signal()
                .with(
                        method.output(),
                        method.labels(request.labels(), requireNonNullElse(request.threshold(), method.threshold())),
                        languagesOfModel,
                        method.method(),
                        Map.of("descriptions", request.labels().sentences()),
                        Map.of());
    }

    private static Result label(
            ZeroShotRequest request,
            CustomSignal signal,
            @Nullable TextSource posts,
            Supplier<Scorer> opener,
            Consumer<Row> rows) {
        if (posts == null) {
            return new Result(signal, null);
        }
        var shares = new LabelShares(request);
        List<String> names = signal.signals();
        try (Scorer scorer = new RememberingScorer(opener.get())) {
            // One batch at a time, which keeps a chat server within its limit of parallel requests.
            PostScoring.run(
                    posts,
                    scorer,
                    1,
                    Function.identity(),
                    batch -> batch.forEach(post -> {
                        List<Row> own = IntStream.range(0, names.size())
                                .filter(label -> post.scores().probabilities().containsKey(names.get(label)))
                                .mapToObj(label -> new Row(
                                        post.id(),
                                        signal.labels().get(label).name(),
                                        requireNonNull(
                                                post.scores().probabilities().get(names.get(label))),
                                        post.scores().signals().contains(names.get(label))))
                                .toList();
                        shares.add(post.passage(), own);
                        own.forEach(rows);
                    }));
        }
        return new Result(signal, shares);
    }
}
