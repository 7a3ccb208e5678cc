package org.tidewatch.research.association;

import java.util.ArrayList;
import java.util.List;
import org.tidewatch.core.table.DatedSeries;

/**
 * An association for a reader who is no statistician. It speaks of what went together, and never of what caused what.
 *
 * @param findings a sentence for each effect
 * @param basis the data and the model
 * @param warnings what these data say against the model. They may mention a {@code Setting}
 * @param limits what holds for any such result
 */
public record PlainFindings(
        String headline, List<String> findings, List<String> basis, List<String> warnings, List<String> limits) {
    private static final double SELDOM = 0.05;

    /** The association must be with one signal, and with no event. */
    public static PlainFindings of(Association association) {
        DatedSeries signal = association.aligned.signals().get(0);
        List<Effect> effects = association.effects();
        boolean anyClear = effects.stream().anyMatch(PlainFindings::isClear);
        var findings = new ArrayList<String>();
        for (int i = 0; i < effects.size(); i++) {
            findings.add(sentence(association, signal, i));
        }
        var limits = new ArrayList<>(List.of(
                "This does not show that either causes the other. News can move both, and the outcome can move the posts.",
                anyClear
                        ? "It allows for the lags of this one test. Of twenty tests of unrelated series, about one looks clear by chance."
                        : "No clear link is not proof of none: the ranges above show what these data cannot rule out.",
                "It describes these dates, and is no forecast. People who post are not a sample of the public."));
        if (association.question.lags().size() > 1) {
            limits.add("Each figure for one lag holds the signal at the other lags still.");
        }
        return new PlainFindings(
                (anyClear
                                ? "%s and the signal were linked in these dates"
                                : "No clear link between %s and the signal in these dates")
                        .formatted(association.aligned.outcome().name()),
                findings,
                association.basis(),
                association.warnings(),
                limits);
    }

    private static String sentence(Association association, DatedSeries signal, int place) {
        Effect effect = association.effects().get(place);
        List<Integer> lags = association.question.lags();
        String period = association.aligned.timeline().periodName();
        String when = place == lags.size() ? "at all of these times" : whenOf(lags.get(place), period);
        String rise = NumberText.shown(association.estimator.per(0))
                + (signal.percent() ? " percentage points" : " " + signal.amountName() + " a day");
        String unit = association.question.relative()
                ? "%"
                : association.aligned.outcome().percent() ? " percentage points" : "";
        String range =
                "The 95%% range is from %s to %s.".formatted(change(effect.low(), unit), change(effect.high(), unit));
        String outcome = association.aligned.outcome().name();
        if (isClear(effect)) {
            return "When the signal was %s higher %s, %s was about %s. %s"
                    .formatted(rise, when, outcome, change(effect.effect(), unit), range);
        }
        return "When the signal was %s higher %s, %s showed no clear difference. %s%s"
                .formatted(
                        rise,
                        when,
                        outcome,
                        range,
                        effect.p() < SELDOM ? " With several lags tried, that could be chance." : "");
    }

    private static boolean isClear(Effect effect) {
        return effect.adjustedP() < SELDOM;
    }

    private static String whenOf(int lag, String period) {
        if (lag == 0) {
            return (period.equals("day") ? "on" : "in") + " the same " + period;
        }
        return "%d %s%s %s"
                .formatted(Math.abs(lag), period, Math.abs(lag) == 1 ? "" : "s", lag > 0 ? "earlier" : "later");
    }

    private static String change(double amount, String unit) {
        return NumberText.shown(Math.abs(amount)) + unit + (amount < 0 ? " lower" : " higher");
    }
}
