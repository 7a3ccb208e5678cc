package org.tidewatch.research.scoring;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.SplittableRandom;
import java.util.TreeSet;
import org.tidewatch.core.signal.Passage;

/** Keeps a few texts to show to the user, whatever the order in which they are offered. It keeps no post's id. */
public final class ExamplePosts {
    private static final int CHARACTERS_SHOWN = 160;

    public record Example(float score, String text) {}

    private record Ranked(double rank, Example example) {}

    private final int most;
    private final NavigableSet<Ranked> kept = new TreeSet<>(Comparator.comparingDouble(Ranked::rank)
            .thenComparing(ranked -> ranked.example().text()));

    public ExamplePosts(int most) {
        this.most = most;
    }

    /** Those of the lowest ranks are kept, but none that is concealed. */
    public void offer(double rank, float score, Passage post) {
        if (post.concealed()) {
            return;
        }
        kept.add(new Ranked(rank, new Example(score, post.text())));
        if (kept.size() > most) {
            kept.pollLast();
        }
    }

    public void offerAtRandom(float score, Passage post) {
        offer(new SplittableRandom(post.text().hashCode()).nextDouble(), score, post);
    }

    public List<Example> list() {
        return kept.stream().map(Ranked::example).toList();
    }

    /** A line for the title and one for each text, or nothing if there are none. Each line begins with a line break. */
    public static String listing(String title, List<Example> posts) {
        var lines = new StringBuilder(posts.isEmpty() ? "" : "\n" + title + ":");
        for (Example post : posts) {
            String line = post.text().replaceAll("[\\p{Cc}\\p{Z}]+", " ");
            lines.append(String.format(Locale.ROOT, "\n  %.3f  ", post.score()))
                    .append(line.replaceFirst("^(.{" + CHARACTERS_SHOWN + "}).+", "$1..."));
        }
        return lines.toString();
    }
}
