package org.tidewatch.research.association;

import static org.tidewatch.research.ResearchSettings.ARMA;
import static org.tidewatch.research.ResearchSettings.EVENT;
import static org.tidewatch.research.ResearchSettings.EVENT_END;
import static org.tidewatch.research.ResearchSettings.LAGS;
import static org.tidewatch.research.ResearchSettings.PER;
import static org.tidewatch.research.ResearchSettings.SEASON;

import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.time.Period;
import org.tidewatch.research.Checks;

/**
 * What to estimate, and how. Null leaves a choice to the data.
 *
 * @param lags in periods of the outcome; a positive lag takes an earlier signal
 * @param per the rise of the signal for which effects are given
 * @param byWeek whether to pool a daily outcome into ISO weeks
 * @param counts whether the outcome is counts, for a negative-binomial model
 * @param holidays the ISO code of a country or region whose public holidays are allowed for
 * @param harmonics pairs of yearly waves
 */
public record AssociationRequest(
        List<Integer> lags,
        @Nullable Double per,
        @Nullable Event event,
        Period dates,
        @Nullable Dated dated,
        boolean byWeek,
        boolean log,
        boolean counts,
        boolean trend,
        boolean weekdays,
        @Nullable String holidays,
        @Nullable Integer harmonics,
        @Nullable Arma arma) {
    private static final int MOST_LAGS = 60;
    private static final int MOST_HARMONICS = 26;

    public AssociationRequest {
        Checks.require(
                !lags.isEmpty() && lags.size() <= MOST_LAGS,
                LAGS,
                LAGS + " takes at most " + MOST_LAGS + " lags, and at least one");
        Checks.require(per == null || (per > 0 && Double.isFinite(per)), PER, PER + " must be above zero");
        Checks.within(SEASON, harmonics, 0, MOST_HARMONICS);
    }

    /** Whether the model is of the outcome's logarithm, and its effects are in percent. */
    boolean relative() {
        return log || counts;
    }

    /** With a last day, a passing change of level. Without, a lasting change of level and slope. */
    public record Event(LocalDate first, @Nullable LocalDate last) {
        public Event {
            Checks.require(
                    last == null || !last.isBefore(first),
                    EVENT_END,
                    EVENT_END + " needs an " + EVENT + " on or before it");
        }
    }

    /** Which day of its period a date names. */
    public enum Dated {
        START,
        END
    }

    /** The orders of an error model. {@code weekly} counts autoregressive terms seven periods apart. */
    public record Arma(int ar, int ma, int weekly) {
        public Arma {
            Checks.require(
                    ar >= 0 && ar <= 7 && ma >= 0 && ma <= 3 && weekly >= 0 && weekly <= 2,
                    ARMA,
                    ARMA + " takes orders of at most 7,3,2");
        }

        int size() {
            return ar + ma + weekly;
        }

        @Override
        public String toString() {
            return "ARMA(%d,%d)".formatted(ar, ma) + (weekly == 0 ? "" : " with a weekly AR(%d)".formatted(weekly));
        }
    }
}
