package org.tidewatch.web.topics;

import java.lang.ref.SoftReference;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.explain.SplitSample;
import org.tidewatch.sink.evidence.EvidenceScan;

/** Keeps the last sample for a minute, since someone who writes a query tries many versions of it. */
final class RecentSample {
    static final int LEAST_POSTS = 20_000;

    /** A smaller one is read quickly, and a minute's new posts would matter to it. */
    private static final int WORTH_KEEPING = 2_000;

    private static final int KEPT_SECONDS = 60;

    private record Kept(String dataSetId, List<String> sources, SoftReference<SplitSample> sample) {}

    private final EvidenceScan evidence;
    private @Nullable Kept kept;

    RecentSample(EvidenceScan evidence) {
        this.evidence = evidence;
    }

    synchronized SplitSample of(String dataSetId, List<String> sources) {
        SplitSample sample = kept != null
                        && kept.dataSetId().equals(dataSetId)
                        && kept.sources().equals(sources)
                ? kept.sample().get()
                : null;
        if (sample == null) {
            kept = null;
            sample = new SplitSample(evidence.sample(dataSetId, sources, LEAST_POSTS));
            if (sample.posts().size() >= WORTH_KEEPING) {
                var reference = new SoftReference<>(sample);
                kept = new Kept(dataSetId, sources, reference);
                CompletableFuture.delayedExecutor(KEPT_SECONDS, TimeUnit.SECONDS)
                        .execute(reference::clear);
            }
        }
        return sample;
    }
}
