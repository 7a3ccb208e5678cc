package org.tidewatch.core.series;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.io.Serializable;
import java.math.BigDecimal;
import org.tidewatch.core.InvalidRequest;
import org.tidewatch.core.Setting;
import org.tidewatch.core.TidewatchException;

/**
 * Limits scoring to the posts of the topics and a sample of all posts. Every post is still counted. The signals of
 * {@code all} rest on the sample alone, since the topics' other posts would bias them.
 *
 * <p>It draws posts and not authors, so that a share's interval may take them for independent.
 *
 * @param rate the chance that a post is drawn; 0 to score only the posts of the topics
 */
public record ScoringSample(double rate, long seed) implements Serializable {
    public static final Setting RATE = new Setting("score-sample");
    public static final long USUAL_SEED = 1;

    public ScoringSample {
        if (!(rate >= 0 && rate < 1)) {
            throw new InvalidRequest(
                    RATE, RATE + " must be at least 0% and under 100%. Leave it out to score every post");
        }
        // A negative zero would make another version.
        rate = Math.abs(rate);
    }

    /** Reads a share such as {@code 1%} or {@code 0.01}. */
    public static double rateOf(String text) {
        String number = text.strip();
        boolean percent = number.endsWith("%");
        try {
            double rate = new BigDecimal(number.substring(0, number.length() - (percent ? 1 : 0))
                            .strip())
                    .scaleByPowerOfTen(percent ? -2 : 0)
                    .doubleValue();
            if (rate >= 0 && rate < 1) {
                return rate;
            }
        } catch (NumberFormatException | ArithmeticException e) {
            // Refused below.
        }
        throw new TidewatchException("'" + text + "' is not a share from 0% to under 100%, such as 1% or 0.01");
    }

    /**
     * Whether a post is in the sample. That rests on the platform's id and the seed alone, so it holds for every copy
     * and edit, in any order and on any installation. Manifests depend on it, so it must not change.
     */
    public boolean draws(String identity) {
        long hash = mix(seed);
        for (int i = 0; i < identity.length(); i++) {
            hash = mix(hash + identity.charAt(i));
        }
        return (hash >>> 11) * 0x1p-53 < rate;
    }

    /** As in "1%". */
    @JsonIgnore
    public String percent() {
        return BigDecimal.valueOf(rate)
                        .scaleByPowerOfTen(2)
                        .stripTrailingZeros()
                        .toPlainString() + "%";
    }

    /** One step of SplitMix64. */
    private static long mix(long value) {
        long mixed = value + 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ (mixed >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }
}
