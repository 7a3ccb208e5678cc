package org.tidewatch.research.zeroshot;

import static org.tidewatch.research.ResearchSettings.LABEL;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.research.evaluation.TextTable;
import org.tidewatch.research.scoring.ExamplePosts;

/** How many posts got each label, with examples, so that a description that misleads the model shows at once. */
public final class LabelShares {
    /** The examples are drawn at random from the label's posts. */
    public record Share(String label, long posts, List<ExamplePosts.Example> examples) {}

    private final List<String> labels;
    private final boolean forced;
    private final long[] counts;
    private final List<ExamplePosts> examples;
    private long read;
    private long scored;

    LabelShares(ZeroShotRequest request) {
        labels = request.labels().names();
        forced = request.exclusive() && request.labels().rest() < 0;
        counts = new long[labels.size()];
        examples = labels.stream()
                .map(label -> new ExamplePosts(request.examples()))
                .toList();
    }

    void add(Passage post, List<ZeroShot.Row> rows) {
        read++;
        scored += rows.isEmpty() ? 0 : 1;
        for (ZeroShot.Row row : rows) {
            if (row.counted()) {
                int label = labels.indexOf(row.label());
                counts[label]++;
                examples.get(label).offerAtRandom((float) row.score(), post);
            }
        }
    }

    /** The base of every share. */
    public long scored() {
        return scored;
    }

    public List<Share> shares() {
        return IntStream.range(0, labels.size())
                .mapToObj(label -> new Share(
                        labels.get(label), counts[label], examples.get(label).list()))
                .toList();
    }

    public String text() {
        String account = "Scored %s of %s posts.".formatted(scored, read)
                + (scored == read ? "" : " The rest are blank, unanswered, or outside the languages, query or sample.");
        if (scored == 0) {
            return account;
        }
        var table = new TextTable().row("Label", "Posts", String.format(Locale.ROOT, "Share of %,d", scored));
        var listings = new StringBuilder();
        for (Share share : shares()) {
            table.row(
                    share.label(),
                    String.format(Locale.ROOT, "%,d", share.posts()),
                    String.format(Locale.ROOT, "%.1f%%", 100.0 * share.posts() / scored));
            listings.append(ExamplePosts.listing(share.label() + ", at random", share.examples()));
        }
        return account + "\n\n" + table + listings
                + (forced
                        ? "\n\nEvery post got one of these labels, even if none fits it. Add " + LABEL
                                + " other to catch the rest."
                        : "");
    }
}
