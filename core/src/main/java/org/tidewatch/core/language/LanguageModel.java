package org.tidewatch.core.language;

import java.io.DataInputStream;
import java.io.IOException;
import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.apache.commons.lang3.ArrayUtils;
import org.tidewatch.core.Formats;
import org.tidewatch.core.language.ScriptWords.Word;

/**
 * Tells apart the languages that share a script. Each word and each of its n-grams of up to four letters is hashed to a
 * row of a table. A text is the weighted sum of those rows, and a language's log-odds are linear in that sum.
 * {@code training/language} makes the file, and hashes alike.
 */
final class LanguageModel {
    /** One language in one script. {@code logPrior} is how common it is taken to be, and its log-odds include that. */
    record Candidate(String language, float logPrior) {}

    /** The languages of one script. Their weights lie side by side, so that all are worked out at once. */
    private static final class Candidates {
        final List<Candidate> list = new ArrayList<>();
        final float[][] weights;
        float[] biases = {};

        Candidates(int width) {
            weights = new float[width][0];
        }

        void read(DataInputStream in) throws IOException {
            list.add(new Candidate(in.readUTF(), in.readFloat()));
            biases = ArrayUtils.add(biases, in.readFloat());
            for (int i = 0; i < weights.length; i++) {
                weights[i] = ArrayUtils.add(weights[i], in.readFloat());
            }
        }
    }

    private static final int REMEMBERED_BITS = 15;
    private static final int FORMAT = 1;
    private static final int LONGEST_GRAM = 4;
    private static final int SEED = 0x811C9DC5;
    private static final int PRIME = 0x01000193;
    private static final int SPREAD = 0x9E3779B1;

    private final String digest;
    private final int rows;
    private final int width;
    private final Map<UnicodeScript, Candidates> candidates = new EnumMap<>(UnicodeScript.class);
    private final Set<String> languages = new HashSet<>();
    private final byte[] table;
    /**
     * The last word with each hash, since a few thousand words are most of any text. One array holds the sum of its rows,
     * how many they are, and then its letters, so that it is one fetch from memory.
     */
    private final AtomicReferenceArray<short[]> remembered = new AtomicReferenceArray<>(1 << REMEMBERED_BITS);

    LanguageModel(DataInputStream in) throws IOException {
        Formats.requireKnown("The language identifier", in.readInt(), FORMAT);
        digest = in.readUTF();
        rows = in.readInt();
        width = in.readInt();
        for (int left = in.readInt(); left > 0; left--) {
            candidates
                    .computeIfAbsent(UnicodeScript.valueOf(in.readUTF()), unused -> new Candidates(width))
                    .read(in);
        }
        candidates.values().forEach(some -> some.list.forEach(known -> languages.add(known.language())));
        table = new byte[rows * width];
        in.readFully(table);
    }

    /** The start of the SHA-256 of all that follows it in the file. */
    String digest() {
        return digest;
    }

    List<Candidate> candidatesIn(UnicodeScript script) {
        Candidates some = candidates.get(script);
        return some == null ? List.of() : some.list;
    }

    boolean knows(String language) {
        return languages.contains(language);
    }

    /** For each of {@link #candidatesIn} the text's script, which must have some. */
    float[] logOddsOf(ScriptWords text) {
        Candidates some = Objects.requireNonNull(candidates.get(text.script()));
        float[] sum = sumOf(text);
        float[] logOdds = some.biases.clone();
        for (int i = 0; i < width; i++) {
            addScaled(some.weights[i], sum[i], logOdds);
        }
        return logOdds;
    }

    private float[] sumOf(ScriptWords text) {
        float[] sum = new float[width];
        float weight = text.weight();
        for (Word word : text.words()) {
            short[] ofWord = sumOf(word.letters());
            float scale = word.weight() / (float) Math.sqrt(ofWord[width] * weight);
            for (int i = 0; i < width; i++) {
                sum[i] += scale * ofWord[i];
            }
        }
        return sum;
    }

    private static void addScaled(float[] values, float scale, float[] sum) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += scale * values[i];
        }
    }

    /** A word has under a hundred rows of bytes, so their sums fit. */
    private short[] sumOf(String letters) {
        int slot = (letters.hashCode() * SPREAD) >>> (Integer.SIZE - REMEMBERED_BITS);
        short[] known = remembered.get(slot);
        if (known == null || !isOf(letters, known)) {
            known = new short[width + 1 + letters.length()];
            known[width] = (short) addFeatures(" " + letters + " ", known);
            for (int at = 0; at < letters.length(); at++) {
                known[width + 1 + at] = (short) letters.charAt(at);
            }
            remembered.lazySet(slot, known);
        }
        return known;
    }

    private boolean isOf(String letters, short[] known) {
        boolean same = known.length == width + 1 + letters.length();
        for (int at = 0; same && at < letters.length(); at++) {
            same = (char) known[width + 1 + at] == letters.charAt(at);
        }
        return same;
    }

    /** Returns how many it added. */
    private int addFeatures(String edged, short[] sum) {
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

    private void addRow(int hash, short[] sum) {
        int start = (int) ((Integer.toUnsignedLong((hash ^ (hash >>> 15)) * SPREAD) * rows) >>> 32) * width;
        for (int i = 0; i < width; i++) {
            sum[i] = (short) (sum[i] + table[start + i]);
        }
    }
}
