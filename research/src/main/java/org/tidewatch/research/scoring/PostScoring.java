package org.tidewatch.research.scoring;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.table.TextSource;
import org.tidewatch.research.Cancellation;

/** Scores posts in batches, and hands them on in their order. Reading, scoring and handing on overlap. */
public final class PostScoring<T> {
    private static final int BATCH = 2048;
    private static final int MOST_IN_FLIGHT = 12;

    public record Scored(TextSource.Text post, Passage passage, Scores scores) {
        public String id() {
            return post.id();
        }
    }

    private final Scorer scorer;
    private final int inFlight;
    private final Function<List<Scored>, T> format;
    private final Consumer<T> results;
    private final Deque<CompletableFuture<T>> pending = new ArrayDeque<>();
    private List<TextSource.Text> batch = new ArrayList<>();

    private PostScoring(Scorer scorer, int threads, Function<List<Scored>, T> format, Consumer<T> results) {
        this.scorer = scorer;
        // Each batch is prepared and formatted on one thread, and a GPU outruns several of those.
        this.inFlight = Math.min(Math.max(1, threads), MOST_IN_FLIGHT);
        this.format = format;
        this.results = results;
    }

    /**
     * If the reading fails, the posts before the fault are still handed on.
     *
     * @param batchesAtOnce how many may be scored at the same time
     * @param format runs on the thread that scored the batch
     * @param results runs on the caller's thread
     */
    public static <T> void run(
            TextSource posts, Scorer scorer, int batchesAtOnce, Function<List<Scored>, T> format, Consumer<T> results) {
        var scoring = new PostScoring<>(scorer, batchesAtOnce, format, results);
        try {
            posts.read(scoring::add, scoring::flush);
        } finally {
            scoring.finish();
        }
    }

    private void add(TextSource.Text post) {
        batch.add(post);
        if (batch.size() == BATCH) {
            submit();
            handOnUntil(inFlight - 1);
        }
    }

    private void flush() {
        submit();
        handOnUntil(0);
    }

    /** The caller may close the scorer next, so no batch is left running. */
    private void finish() {
        try {
            flush();
        } finally {
            pending.forEach(left -> left.handle((result, failure) -> true).join());
        }
    }

    private void submit() {
        Cancellation.check();
        List<TextSource.Text> posts = batch;
        batch = new ArrayList<>();
        pending.add(CompletableFuture.supplyAsync(
                () -> format.apply(score(posts)), task -> new Thread(task, "score").start()));
    }

    private void handOnUntil(int left) {
        while (pending.size() > left) {
            T result = Cancellation.await(pending.element());
            pending.remove();
            results.accept(result);
        }
    }

    private List<Scored> score(List<TextSource.Text> posts) {
        List<Passage> passages = posts.stream().map(TextSource.Text::passage).toList();
        List<Scores> scores = scorer.score(passages);
        return IntStream.range(0, posts.size())
                .mapToObj(i -> new Scored(posts.get(i), passages.get(i), scores.get(i)))
                .toList();
    }
}
