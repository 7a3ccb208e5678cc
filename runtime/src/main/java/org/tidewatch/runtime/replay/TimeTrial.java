package org.tidewatch.runtime.replay;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.place.Located;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.DimensionValue;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.topic.Query;
import org.tidewatch.core.topic.QueryMatcher;
import org.tidewatch.core.topic.WordRules;
import org.tidewatch.core.work.TimeEstimate;
import org.tidewatch.runtime.provenance.InputFile;
import org.tidewatch.runtime.provenance.ReplaySettings;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.Scorers;

/** Times an inspection's reading, scores some of its posts, and works out from both how long a replay would take. */
final class TimeTrial {
    /** Fewer are read before Java has compiled the code, and say nothing of a long run. */
    private static final int LEAST_POSTS = 20_000;

    /** A replay without a model takes about this many times the processor time of an inspection. */
    private static final double COUNTING_FACTOR = 2.5;

    private static final double START_SECONDS = 10;
    private static final int MOST_SCORED = 4_096;
    private static final int FIRST_BATCH = 16;
    private static final long SCORING_NANOS = 1_000_000_000;

    private final QueryMatcher topics;
    private final List<Passage> chosen = new ArrayList<>();
    private final SplittableRandom random = new SplittableRandom(0);
    private LongSupplier position = () -> 0;
    private long posts;
    private long inTopics;
    private long postsBeforeFile;
    private long timedFrom;

    /** The posts of the files that were opened, and the bytes of those files. */
    private double postsInOpened;

    private long openedBytes;
    private boolean atLeast;

    TimeTrial(ReplaySettings settings) {
        topics = new QueryMatcher(
                settings.topics().values().stream().map(Query::parse).toList(), WordRules.PRESENT);
    }

    void opened(LongSupplier bytesRead) {
        position = bytesRead;
        postsBeforeFile = posts;
    }

    void note(Passage passage, List<String> named, List<String> origin) {
        if (++posts == LEAST_POSTS / 2) {
            timedFrom = threadNanos();
        }
        var places = new ArrayList<DimensionValue>();
        if (topics.asksForPlaces()) {
            Located.in(named).forEach(code -> places.add(new DimensionValue(Dimension.PLACE.id(), code)));
            Located.in(origin).forEach(code -> places.add(new DimensionValue(Dimension.ORIGIN.id(), code)));
        }
        inTopics += topics.matching(passage, places).isEmpty() ? 0 : 1;
        long place = random.nextLong(posts);
        if (chosen.size() < MOST_SCORED) {
            chosen.add(passage);
        } else if (place < MOST_SCORED) {
            chosen.set((int) place, passage);
        }
    }

    void closed(InputFile file, boolean whole) {
        long size = sizeOf(file);
        long read = position.getAsLong();
        boolean known = whole || (read > 0 && read < size);
        atLeast |= !known;
        postsInOpened += (posts - postsBeforeFile) * (whole || !known ? 1 : (double) size / read);
        openedBytes += size;
    }

    /** Null if too few posts were read to tell. Signals that ask a chat or an entailment model are not timed. */
    @Nullable
    TimeEstimate estimate(List<InputFile> files, @Nullable ScorerSettings scoring) {
        if (posts < LEAST_POSTS) {
            return null;
        }
        double readingSeconds = (threadNanos() - timedFrom) / 1e9 / (posts - LEAST_POSTS / 2);
        double all = postsInOpened * files.stream().mapToLong(TimeTrial::sizeOf).sum() / Math.max(1, openedBytes);
        // One thread reads, however many cores there are.
        double counting = Math.max(1, COUNTING_FACTOR / Runtime.getRuntime().availableProcessors()) * readingSeconds;
        return new TimeEstimate(
                Math.round(all),
                atLeast || (scoring != null && !scoring.slowSignals().isEmpty()),
                START_SECONDS + all * counting,
                scoring == null ? 0 : all * secondsToScoreOne(scoring.withoutSlowSignals()),
                (double) inTopics / posts);
    }

    /** Batches double, and the last is the measure: the first ones warm the model up, and a slow model is spared the rest. */
    private double secondsToScoreOne(ScorerSettings scoring) {
        try (Scorer scorer = Scorers.open(scoring)) {
            long took = 0;
            int size = FIRST_BATCH / 2;
            for (int from = 0; took < SCORING_NANOS && from + 2 * size <= chosen.size(); from += size) {
                size *= 2;
                long began = System.nanoTime();
                scorer.score(chosen.subList(from, from + size));
                took = System.nanoTime() - began;
            }
            return took / 1e9 / size;
        }
    }

    private static long sizeOf(InputFile file) {
        return file.path().toFile().length();
    }

    private static long threadNanos() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }
}
