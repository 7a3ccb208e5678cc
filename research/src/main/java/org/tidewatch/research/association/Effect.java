package org.tidewatch.research.association;

import java.util.List;
import java.util.stream.IntStream;
import org.tidewatch.research.statistics.Holm;

/**
 * One finding, with its 95% interval, in {@code unit}.
 *
 * @param adjustedP by Holm's method, over all the effects that were asked about; NaN for a term that is only allowed for
 * @param coefficient on the model's own scale: the outcome or its logarithm, for one unit of the signal
 */
public record Effect(
        String term,
        double effect,
        double low,
        double high,
        String unit,
        double p,
        double adjustedP,
        double coefficient,
        double standardError) {

    static List<Effect> adjusted(List<Effect> effects) {
        double[] holm = Holm.adjust(effects.stream().mapToDouble(Effect::p).toArray());
        return IntStream.range(0, holm.length)
                .mapToObj(i -> effects.get(i).withP(effects.get(i).p, holm[i]))
                .toList();
    }

    Effect withP(double alone, double adjusted) {
        return new Effect(term, effect, low, high, unit, alone, adjusted, coefficient, standardError);
    }
}
