package org.tidewatch.core.series;

import java.util.Locale;
import org.tidewatch.core.Records;
import org.tidewatch.core.TidewatchException;

/** What a plan must stay within. A plan in Kafka cannot be taken back, so it is checked before it is stored or sent. */
public final class PlanLimits {
    /** Each series with posts in the open hour, day or week is published again at every checkpoint. */
    private static final int MOST_SERIES = 20_000;
    /** A plan is one Kafka record, and those hold a megabyte. */
    private static final int MOST_BYTES = 900_000;

    public static final class Exceeded extends TidewatchException {
        private static final long serialVersionUID = 1L;

        private Exceeded(String message) {
            super(message);
        }
    }

    private PlanLimits() {}

    /** Throws {@link Exceeded}, with the limit and what to do about it. */
    public static void require(Plan plan) {
        long topics = plan.topics().size() + 1L;
        // A split counts once, however many values it gets: its series cost something only where they have posts.
        // Places are always counted, so the limit has room for them.
        int slices = plan.slices().stream()
                .mapToInt(slice -> 1
                        + (int) plan.patternsOf(slice).stream()
                                .filter(pattern -> !pattern.placed())
                                .count())
                .sum();
        if (topics * slices > MOST_SERIES) {
            throw new Exceeded(String.format(
                    Locale.ROOT,
                    "%,d topics, with 'all', in %,d combinations of source, language and split make %,d series, and at most"
                            + " %,d are counted. Use fewer topics, sources or languages.",
                    topics,
                    slices,
                    topics * slices,
                    MOST_SERIES));
        }
        int bytes = Records.write(plan).length;
        if (bytes > MOST_BYTES) {
            throw new Exceeded(String.format(
                    Locale.ROOT,
                    "The topics and their queries take %,d bytes, and at most %,d fit. Shorten or remove some.",
                    bytes,
                    MOST_BYTES));
        }
    }
}
