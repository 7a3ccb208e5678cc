package org.tidewatch.research.concepts;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.StatUtils;
import org.tidewatch.scorer.custom.CustomSignal.Label;

/**
 * How posts about nothing in particular score. Cosines mean different things for each encoder, concept and language, so
 * thresholds are set from these, which also keeps a threshold independent of the posts that it will count.
 *
 * @param all of the languages together, which stands for any language that has no posts of its own
 */
public record BaselineScores(Spread all, Map<String, Spread> byLanguage) {
    /** The mean and the standard deviation of some scores. */
    public record Spread(double mean, double deviation) {
        static Spread of(double[] scores) {
            return new Spread(StatUtils.mean(scores), Math.sqrt(StatUtils.variance(scores)));
        }

        int thousandthsAt(double deviations) {
            return (int) Math.round(1000 * (mean + deviations * deviation));
        }
    }

    public static BaselineScores of(BaselinePosts posts, ToDoubleFunction<float[]> score) {
        var scores = new TreeMap<String, double[]>();
        posts.embeddings()
                .forEach((language, rows) -> scores.put(
                        language, Arrays.stream(rows).mapToDouble(score).toArray()));
        var byLanguage = new TreeMap<String, Spread>();
        scores.forEach((language, own) -> byLanguage.put(language, Spread.of(own)));
        return new BaselineScores(
                Spread.of(
                        scores.values().stream().flatMapToDouble(Arrays::stream).toArray()),
                byLanguage);
    }

    /** A label that counts posts from so many standard deviations above the mean of their language, to three places. */
    public Label label(String name, double deviations) {
        int general = all.thousandthsAt(deviations);
        var shifts = new TreeMap<String, Float>();
        byLanguage.forEach((language, own) -> {
            if (own.thousandthsAt(deviations) != general) {
                shifts.put(language, (own.thousandthsAt(deviations) - general) / 1000f);
            }
        });
        return new Label(name, general / 1000f, true, shifts, List.of());
    }
}
