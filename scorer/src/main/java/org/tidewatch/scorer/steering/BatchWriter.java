package org.tidewatch.scorer.steering;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.scorer.engine.Vocabulary;
import org.tidewatch.scorer.model.Decoder;

/** Reads and continues a batch of prompts in step, so that each pass over the weights serves them all. */
record BatchWriter(Passes passes, Vocabulary vocabulary, IntPredicate allowed, Guidance guidance) {
    /** Runs on this thread, until it is done or interrupted. */
    List<Continuation> write(List<Prompt> prompts) {
        Decoder decoder = passes.decoder;
        List<Draft> drafts = prompts.stream()
                .map(prompt -> new Draft(prompt, decoder.boundary(), decoder.width()))
                .toList();
        try (var context = new Context(passes, 1)) {
            int place = readWhatIsShared(context, drafts);
            context.choose(new int[drafts.size()]);
            for (List<Draft> open = drafts; !open.isEmpty(); place++) {
                float[][] states = read(context, open, place);
                for (int i = 0; i < open.size(); i++) {
                    open.get(i).note(place, states[i]);
                }
                draw(context, open, states, place + 1);
                context.advance();
                open = keepThoseWith(place + 1, context, open);
            }
        }
        return drafts.stream().map(Draft::finish).toList();
    }

    /** Reads the tokens with which all prompts begin only once, and returns the first place that is left. */
    private static int readWhatIsShared(Context context, List<Draft> drafts) {
        int place = 0;
        for (; isShared(place, drafts); place++) {
            float[] state = read(context, drafts.subList(0, 1), place)[0];
            for (Draft draft : drafts) {
                draft.note(place, state);
            }
            context.advance();
        }
        return place;
    }

    private static boolean isShared(int place, List<Draft> drafts) {
        int token = drafts.get(0).tokenAt(place);
        return drafts.stream().allMatch(draft -> draft.has(place + 1) && draft.tokenAt(place) == token);
    }

    private static float[][] read(Context context, List<Draft> drafts, int place) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        return context.read(
                drafts.stream().mapToInt(draft -> draft.tokenAt(place)).toArray());
    }

    private void draw(Context context, List<Draft> open, float[][] unsteered, int place) {
        int[] waiting = IntStream.range(0, open.size())
                .filter(i -> open.get(i).awaits(place))
                .toArray();
        if (waiting.length == 0) {
            return;
        }
        float[][] logProbabilities = context.logProbabilities();
        var choices = new NextToken[open.size()];
        for (int i : waiting) {
            int[] shortlist = Shortlist.of(logProbabilities[i], guidance, allowed);
            if (shortlist.length == 0) {
                throw new TidewatchException("The language model gave no usable token; its weights may be damaged.");
            }
            choices[i] = new NextToken(
                    guidance, passes.decoder.predictions(), shortlist, open.get(i)::hasWritten, unsteered[i]);
        }
        float[][] states = unsteered;
        for (int step = 0; step < guidance.steps() && !guidance.attributes().isEmpty(); step++) {
            var gradients = new float[open.size()][passes.decoder.width()];
            for (int i : waiting) {
                gradients[i] = choices[i].gradientAt(states[i]);
            }
            states = context.descend(gradients, guidance.lengthOf(step));
        }
        for (int i : waiting) {
            int token = choices[i].drawAt(states[i], open.get(i).random);
            open.get(i).append(token, vocabulary.spell(token), logProbabilities[i][token]);
        }
    }

    private static List<Draft> keepThoseWith(int place, Context context, List<Draft> open) {
        int[] kept = IntStream.range(0, open.size())
                .filter(i -> open.get(i).has(place))
                .toArray();
        if (kept.length > 0 && kept.length < open.size()) {
            context.choose(kept);
        }
        return Arrays.stream(kept).mapToObj(open::get).toList();
    }
}
