package org.tidewatch.core.language;

import java.io.DataInputStream;
import java.io.IOException;
import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.tidewatch.core.Formats;
import org.tidewatch.core.language.ScriptWords.Word;

/**
 * Tells apart the languages that share a script. Each word and each of its n-grams of up to four letters is hashed to a
 * row of a table. A text is the weighted sum of those rows, and a language's log-odds are linear in that sum.
 * {@code training/language} makes the file, and hashes alike.
 */
final class LanguageModel {
    /** One language in one script. */
    static final class Candidate {
        final String language;
        /** How common it is taken to be. Its log-odds include this. */
        final float logPrior;

        private final float bias;
        private final float[] weights;

        private Candidate(DataInputStream in, int width) throws IOException {
            language = in.readUTF();
            logPrior = in.readFloat();
            bias = in.readFloat();
            weights = new float[width];
            for (int i = 0; i < width; i++) {
                weights[i] = in.readFloat();
            }
        }

        float logOdds(float[] text) {
            float sum = bias;
            for (int i = 0; i < weights.length; i++) {
                sum += weights[i] * text[i];
            }
            return sum;
        }
    }

    private static final int FORMAT = 1;
    private static final int LONGEST_GRAM = 4;
    private static final int SEED = 0x811C9DC5;
    private static final int PRIME = 0x01000193;
    private static final int SPREAD = 0x9E3779B1;

    private final String digest;
    private final int rows;
    private final int width;
    private final Map<UnicodeScript, List<Candidate>> candidates = new EnumMap<>(UnicodeScript.class);
    private final byte[] table;

    LanguageModel(DataInputStream in) throws IOException {
        Formats.requireKnown("The language identifier", in.readInt(), FORMAT);
        digest = in.readUTF();
        rows = in.readInt();
        width = in.readInt();
        for (int left = in.readInt(); left > 0; left--) {
            candidates
                    .computeIfAbsent(UnicodeScript.valueOf(in.readUTF()), unused -> new ArrayList<>())
                    .add(new Candidate(in, width));
        }
        table = new byte[rows * width];
        in.readFully(table);
    }

    /** The start of the SHA-256 of all that follows it in the file. */
    String digest() {
        return digest;
    }

    List<Candidate> candidatesIn(UnicodeScript script) {
        return candidates.getOrDefault(script, List.of());
    }

    boolean knows(String language) {
        return candidates.values().stream().flatMap(List::stream).anyMatch(known -> known.language.equals(language));
    }

    /** What {@link Candidate#logOdds} takes. */
    float[] sumOf(ScriptWords text) {
        float[] sum = new float[width];
        int[] ofWord = new int[width];
        float weight = text.weight();
        for (Word word : text.words()) {
            int features = addFeatures(" " + word.letters() + " ", ofWord);
            float scale = word.weight() / (float) Math.sqrt(features * weight);
            for (int i = 0; i < width; i++) {
                sum[i] += scale * ofWord[i];
                ofWord[i] = 0;
            }
        }
        return sum;
    }

    /** Returns how many it added. */
    private int addFeatures(String edged, int[] sum) {
        int features = 1;
        int whole = ~SEED;
        for (int from = 0; from < edged.length(); from++) {
            whole = (whole ^ edged.charAt(from)) * PRIME;
            int gram = SEED;
            for (int last = from; last < Math.min(from + LONGEST_GRAM, edged.length()); last++) {
                gram = (gram ^ edged.charAt(last)) * PRIME;
                if (last > from || edged.charAt(last) != ' ') {
                    addRow(gram, sum);
                    features++;
                }
            }
        }
        addRow(whole, sum);
        return features;
    }

    private void addRow(int hash, int[] sum) {
        int start = (int) ((Integer.toUnsignedLong((hash ^ (hash >>> 15)) * SPREAD) * rows) >>> 32) * width;
        for (int i = 0; i < sum.length; i++) {
            sum[i] += table[start + i];
        }
    }
}
