package org.tidewatch.research.users.views;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import org.tidewatch.research.Cancellation;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.research.users.algebra.Vectors;
import org.tidewatch.research.users.corpus.Profile;

/** The mean embedding of a sample of each profile's posts. */
public final class MeanView {
    /** Enough for the encoder to batch texts of equal length. */
    private static final int TEXTS_AT_ONCE = 2_048;

    private final Function<List<String>, float[][]> encoder;
    private final ProgressListener progress;

    public MeanView(Function<List<String>, float[][]> encoder, ProgressListener progress) {
        this.encoder = encoder;
        this.progress = progress;
    }

    /** A text is encoded once, however many users and periods drew it. */
    public float[][] vectorsOf(List<Profile> profiles) {
        var rowsOfText = new TreeMap<String, List<Integer>>();
        var sizes = new int[profiles.size()];
        for (int row = 0; row < sizes.length; row++) {
            for (String text : profiles.get(row).texts()) {
                rowsOfText.computeIfAbsent(text, unused -> new ArrayList<>(1)).add(row);
                sizes[row]++;
            }
        }
        List<String> texts = List.copyOf(rowsOfText.keySet());
        var means = new float[sizes.length][0];
        for (int from = 0; from < texts.size(); from += TEXTS_AT_ONCE) {
            Cancellation.check();
            List<String> batch = texts.subList(from, Math.min(texts.size(), from + TEXTS_AT_ONCE));
            float[][] embeddings = encoder.apply(batch);
            if (from == 0) {
                means = new float[sizes.length][embeddings[0].length];
            }
            for (int i = 0; i < embeddings.length; i++) {
                for (int row : requireNonNull(rowsOfText.get(batch.get(i)))) {
                    Vectors.add(means[row], 1f / sizes[row], embeddings[i]);
                }
            }
            progress.show(from + batch.size(), texts.size());
        }
        return means;
    }
}
