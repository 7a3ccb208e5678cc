package org.tidewatch.research.lime;

import static org.tidewatch.research.ResearchSettings.FOR;
import static org.tidewatch.research.ResearchSettings.SAMPLES;
import static org.tidewatch.research.ResearchSettings.TOP;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.research.Checks;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.Method;
import org.tidewatch.scorer.custom.Sampling;

/**
 * What to explain of each text.
 *
 * @param signals empty for those that the text counts toward
 * @param top how many words to draw for each signal
 * @param samples how many copies of each text to score; null for the usual number
 */
public record ExplanationRequest(
        List<String> signals, int top, @Nullable Integer samples, long seed) {
    private static final int MOST_SAMPLES = 20_000;

    public ExplanationRequest {
        signals = signals.stream()
                .map(name -> name.strip().toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
        Checks.within(SAMPLES, samples, Lime.FEWEST_SAMPLES, MOST_SAMPLES);
        Checks.require(top >= 1, TOP, TOP + " must be at least 1");
    }

    /** Those of the user's own signals that the scorer must have. Asked before any of their models is fetched. */
    public List<CustomSignal> neededAmong(List<CustomSignal> own) {
        var known = new ArrayList<>(Measures.SIGNALS);
        known.remove(Measures.POSTS);
        own.forEach(custom -> known.addAll(custom.signals()));
        for (String name : signals) {
            Checks.require(
                    known.contains(name),
                    FOR,
                    (FOR + " '%s': the signals are %s").formatted(name, String.join(", ", known)));
        }
        return own.stream()
                .filter(signal -> signals.isEmpty() || !Collections.disjoint(signals, signal.signals()))
                .map(this::readingEveryCopy)
                .toList();
    }

    /** A slow signal may read only a sample of posts, but must read every copy. A chat server may charge for each. */
    private CustomSignal readingEveryCopy(CustomSignal signal) {
        if (!(signal.method() instanceof Method.Asked asked)) {
            return signal;
        }
        Checks.require(
                samples != null || !asked.kind().equals(Method.Asked.CHAT),
                SAMPLES,
                ("The signal %s sends a chat request for every copy of each text. Say how many, as in " + SAMPLES
                                + " %s")
                        .formatted(signal.name(), Lime.FEWEST_SAMPLES));
        var options = new HashMap<>(asked.options());
        options.remove(Sampling.OPTION);
        return signal.withMethod(new Method.Asked(asked.kind(), asked.model(), asked.prompts(), options));
    }
}
