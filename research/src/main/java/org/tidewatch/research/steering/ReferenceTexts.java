package org.tidewatch.research.steering;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.scorer.steering.Continuation;
import org.tidewatch.scorer.steering.Guidance;
import org.tidewatch.scorer.steering.LanguageModel;
import org.tidewatch.scorer.steering.Prompt;

/**
 * The texts on which a signal's layer is fitted, with a language model's mean hidden state for each. They are bundled
 * posts, and the model's own continuations of the first half's openings, which are more like what it will write.
 *
 * @param packed the states, as floats
 */
@SuppressWarnings("ArrayRecordComponent") // They are never compared.
record ReferenceTexts(List<String> texts, byte[] packed) {
    private static final int OPENING = 5;
    private static final int CONTINUED = 18;
    private static final int MOST_READ = 48;

    static ReferenceTexts of(List<String> written, LanguageModel model, ProgressListener progress) {
        var prompts = new ArrayList<>(
                written.stream().map(text -> toRead(text, model)).toList());
        var openings = new ArrayList<>(written);
        for (int i = 0; i < written.size() / 2; i++) {
            int[] tokens = prompts.get(i).tokens();
            int[] opening = Arrays.copyOf(tokens, Math.min(tokens.length, OPENING));
            prompts.add(new Prompt(opening, Math.min(CONTINUED, model.mostTokens() - opening.length), i));
            openings.add(String.join(
                    "", Arrays.stream(opening).mapToObj(model::spell).toList()));
        }
        // Reading is cheaper in batches of its own, which need no next token.
        var all = new ArrayList<>(run(prompts.subList(0, written.size()), 0, prompts.size(), model, progress));
        all.addAll(run(prompts.subList(all.size(), prompts.size()), all.size(), prompts.size(), model, progress));

        ByteBuffer bytes = ByteBuffer.allocate(all.size() * all.get(0).meanState().length * Float.BYTES);
        FloatBuffer floats = bytes.asFloatBuffer();
        all.forEach(text -> floats.put(text.meanState()));
        return new ReferenceTexts(
                IntStream.range(0, all.size())
                        .mapToObj(i -> openings.get(i) + all.get(i).text())
                        .toList(),
                bytes.array());
    }

    /** The mean hidden state of each text's beginning. */
    static float[][] statesOf(List<String> texts, LanguageModel model, ProgressListener progress) {
        List<Prompt> prompts = texts.stream().map(text -> toRead(text, model)).toList();
        return run(prompts, 0, prompts.size(), model, progress).stream()
                .map(Continuation::meanState)
                .toArray(float[][]::new);
    }

    float[][] states() {
        FloatBuffer floats = ByteBuffer.wrap(packed).asFloatBuffer();
        var states = new float[texts.size()][floats.remaining() / texts.size()];
        for (float[] state : states) {
            floats.get(state);
        }
        return states;
    }

    private static Prompt toRead(String text, LanguageModel model) {
        int[] tokens = model.encode(text);
        int most = Math.min(MOST_READ, model.mostTokens());
        return new Prompt(Arrays.copyOf(tokens, Math.min(tokens.length, most)), 0, 0);
    }

    private static List<Continuation> run(
            List<Prompt> prompts, int before, int total, LanguageModel model, ProgressListener progress) {
        return model.write(prompts, Guidance.of(List.of()), done -> progress.show(before + done, total));
    }
}
