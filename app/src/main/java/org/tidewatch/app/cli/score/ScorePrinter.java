package org.tidewatch.app.cli.score;

import java.io.PrintWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.tidewatch.app.cli.io.PostFiles;
import org.tidewatch.app.cli.io.StandardOutput;
import org.tidewatch.core.Json;
import org.tidewatch.core.language.LanguageTags;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.ingest.Item;
import org.tidewatch.runtime.Resources;

/** Scores posts in batches and prints them in input order. Reading, scoring and printing overlap. */
final class ScorePrinter {
    private static final int BATCH = 2048;
    private static final int MOST_IN_FLIGHT = 12;

    record Line(String id, String language, Map<String, Float> scores, List<String> signals) {}

    private final Scorer scorer;
    private final PrintWriter out;
    private final int inFlight;
    private final Deque<CompletableFuture<String>> pending = new ArrayDeque<>();
    private List<Item.RawPost> batch = new ArrayList<>();

    ScorePrinter(Scorer scorer, PrintWriter out, int threads) {
        this.scorer = scorer;
        this.out = out;
        // Each batch is prepared and formatted on one thread, and a GPU outruns several of those.
        this.inFlight = Math.min(Math.max(2, threads), MOST_IN_FLIGHT);
    }

    void add(Item.RawPost post) {
        batch.add(post);
        if (batch.size() == BATCH) {
            submit();
            printUntil(inFlight - 1);
        }
    }

    void flush() {
        submit();
        printUntil(0);
    }

    private void submit() {
        List<Item.RawPost> posts = batch;
        batch = new ArrayList<>();
        pending.add(CompletableFuture.supplyAsync(() -> linesOf(posts), task -> new Thread(task, "score").start()));
    }

    private void printUntil(int left) {
        while (pending.size() > left) {
            out.print(Resources.await(pending.remove()));
            StandardOutput.requireTaken(out);
        }
    }

    private String linesOf(List<Item.RawPost> posts) {
        List<Passage> passages = posts.stream().map(PostFiles::passageOf).toList();
        List<Scores> scores = scorer.score(passages);
        var lines = new StringBuilder();
        for (int i = 0; i < posts.size(); i++) {
            var line = new Line(
                    posts.get(i).id(),
                    LanguageTags.orUndetermined(passages.get(i).language()),
                    scores.get(i).probabilities(),
                    scores.get(i).signals());
            lines.append(Json.text(line)).append('\n');
        }
        return lines.toString();
    }
}
