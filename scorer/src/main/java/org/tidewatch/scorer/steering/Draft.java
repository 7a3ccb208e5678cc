package org.tidewatch.scorer.steering;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.regex.Pattern;

/** One text while it is being read and written. Place 0 holds the boundary token, and the prompt follows. */
final class Draft {
    /** A word of four letters or more, so that "Mr." and "U.S." end nothing. */
    private static final Pattern SENTENCE_END = Pattern.compile("(\\p{L}{4}\\.|[!?])\\)?\"?$");

    final Prompt prompt;
    final SplittableRandom random;

    private final int[] tokens;
    private final float[] sumOfStates;
    private final StringBuilder text = new StringBuilder();
    private int added;
    private double surprise;
    private boolean ended;

    Draft(Prompt prompt, int boundary, int width) {
        this.prompt = prompt;
        random = new SplittableRandom(prompt.seed());
        tokens = new int[1 + prompt.tokens().length + prompt.length()];
        tokens[0] = boundary;
        System.arraycopy(prompt.tokens(), 0, tokens, 1, prompt.tokens().length);
        sumOfStates = new float[width];
        ended = prompt.length() == 0;
    }

    int tokenAt(int place) {
        return tokens[place];
    }

    boolean has(int place) {
        return place <= prompt.tokens().length + added;
    }

    /** Whether the token for this place is still to be drawn. */
    boolean awaits(int place) {
        return !ended && !has(place);
    }

    boolean hasWritten(int token) {
        int first = 1 + prompt.tokens().length;
        return Arrays.stream(tokens, first, first + added).anyMatch(written -> written == token);
    }

    /** The boundary's state is the same in every text, and is left out of the mean. */
    void note(int place, float[] state) {
        if (place > 0) {
            Vectors.add(sumOfStates, state, 1);
        }
    }

    void append(int token, String spelling, float logProbability) {
        tokens[prompt.tokens().length + ++added] = token;
        text.append(spelling);
        surprise -= logProbability;
        ended = added == prompt.length()
                || (2 * added >= prompt.length() && SENTENCE_END.matcher(text).find());
    }

    Continuation finish() {
        var mean = new float[sumOfStates.length];
        Vectors.add(mean, sumOfStates, 1.0 / Math.max(1, prompt.tokens().length + added));
        return new Continuation(text.toString(), added, surprise / Math.max(1, added), mean);
    }
}
