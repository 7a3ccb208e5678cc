package org.tidewatch.runtime.pipeline;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.compare.CountedPost;
import org.tidewatch.core.compare.Reading;
import org.tidewatch.core.language.LanguageIdentifier;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.stream.job.SharedScorer;

/** Matches and scores evidence that was counted under an earlier recipe. It changes no count. */
record EvidenceRescorer(Recipe recipe) implements Function<List<CountedPost>, List<Reading>> {
    /** Small, so that live posts get their turn at a scorer that is shared with the job. */
    private static final int BATCH = 256;

    @Override
    public List<Reading> apply(List<CountedPost> posts) {
        ScorerSettings scoring = recipe.scoring();
        var readings = new ArrayList<Reading>(posts.size());
        try (Scorer scorer = scoring == null ? Scorer.OFF : SharedScorer.acquire(scoring.withSignals(List.of()))) {
            for (int from = 0; from < posts.size(); from += BATCH) {
                if (Thread.currentThread().isInterrupted()) {
                    throw new CancellationException();
                }
                List<CountedPost> batch = posts.subList(from, Math.min(posts.size(), from + BATCH));
                List<Passage> passages = batch.stream().map(this::passageOf).toList();
                List<Scores> scores = scorer.score(passages);
                for (int i = 0; i < batch.size(); i++) {
                    readings.add(readingOf(batch.get(i), passages.get(i).language(), scores.get(i)));
                }
            }
        }
        return readings;
    }

    /** The language that was stored is the hint, as the one that the post declared is not kept. */
    private Passage passageOf(CountedPost post) {
        String stored = post.reading().language();
        return new Passage(
                post.text(),
                recipe.plan().findsLanguages() ? LanguageIdentifier.bundled().languageOf(post.text(), stored) : stored);
    }

    /** One version of a custom task always decides alike, so it is not asked again, which could take days. */
    private Reading readingOf(CountedPost post, @Nullable String language, Scores scores) {
        var custom = new HashMap<>(post.reading().custom());
        List<CustomSignal> signals =
                recipe.scoring() == null ? List.of() : recipe.scoring().signals();
        for (CustomTask task : recipe.plan().custom()) {
            if (signals.stream().noneMatch(signal -> signal.name().equals(task.name()) && signal.covers(language))) {
                custom.remove(task.version());
            }
        }
        return new Reading(language, scores.measures(), custom);
    }
}
