package org.tidewatch.core.work;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * About how long a replay would take on this computer.
 *
 * @param posts in all files, going by the bytes that were read
 * @param atLeast whether it will take longer: a file's size does not tell how many posts it has, or a signal was not timed
 * @param countingSeconds to read and count them
 * @param scoringSeconds to score all of them
 * @param inTopics the share of them that is in a topic
 */
public record TimeEstimate(
        long posts, boolean atLeast, double countingSeconds, double scoringSeconds, double inTopics) {
    /** Under this time a sample is not worth its loss. */
    private static final double LONG_SECONDS = 600;

    /** A sample of this size gives each day of a year some hundreds of posts. */
    private static final int ENOUGH_POSTS = 100_000;

    private static final List<Double> RATES = List.of(0.01, 0.02, 0.05, 0.1);

    /** With a sample of this rate, or with none. */
    public double seconds(@Nullable Double rate) {
        return countingSeconds + scoringSeconds * (rate == null ? 1 : inTopics + (1 - inTopics) * rate);
    }

    /** The rate of a sample that would at least halve a long replay. */
    public Optional<Double> suggestedRate() {
        double rate = RATES.stream()
                .filter(one -> one * posts >= ENOUGH_POSTS)
                .findFirst()
                .orElse(RATES.get(RATES.size() - 1));
        return Optional.of(rate).filter(one -> seconds(null) >= Math.max(LONG_SECONDS, 2 * seconds(one)));
    }
}
