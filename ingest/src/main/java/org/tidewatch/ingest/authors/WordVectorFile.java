package org.tidewatch.ingest.authors;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Floats;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.tidewatch.core.SettingFault;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.topic.Words;
import org.tidewatch.ingest.archive.content.Lines;

/** Word vectors in the text format of word2vec, fastText or GloVe: a word and its numbers on each line. */
public final class WordVectorFile {
    private static final int MAX_DIMENSIONS = 1_024;
    private static final CharMatcher GAP = CharMatcher.anyOf(" \t");
    private static final Splitter FIELDS = Splitter.on(GAP).omitEmptyStrings();

    private final Path file;
    private final Set<String> wanted;
    private final Map<String, float[]> vectors = new HashMap<>();
    private int dimensions;
    private long announced;
    private long entries;

    private WordVectorFile(Path file, Set<String> wanted) {
        this.file = file;
        this.wanted = wanted;
    }

    /**
     * Keeps only the wanted words, so the file may be larger than memory. A word that is spelled as it is folded beats
     * other spellings, and otherwise the first does.
     */
    public static Map<String, float[]> read(Path file, Set<String> wanted) {
        Lines.requireReadable(file);
        var reader = new WordVectorFile(file, wanted);
        try (Lines lines = Lines.of(file, null)) {
            lines.forEach(reader::readLine, reject -> {
                throw new TidewatchException(reject.message());
            });
        } catch (SettingFault e) {
            throw new TidewatchException(
                    file + ": word vectors must be UTF-8 text. word2vec's binary format is not read.", e);
        }
        if (reader.entries < reader.announced) {
            throw new TidewatchException(
                    "%s: says that it has %d words, and has %d. If it was cut on purpose, drop its first line."
                            .formatted(file, reader.announced, reader.entries));
        }
        if (reader.vectors.isEmpty()) {
            throw new TidewatchException(file + ": has a vector for none of the words of these posts");
        }
        return reader.vectors;
    }

    private void readLine(String untrimmed, long number) {
        String line = GAP.trimFrom(untrimmed);
        if (line.isEmpty()) {
            return;
        }
        // word2vec begins with the number of words and of dimensions.
        if (dimensions == 0 && line.matches("\\d{1,18}[ \t]+\\d+")) {
            announced = Long.parseLong(FIELDS.splitToList(line).get(0));
            return;
        }
        entries++;
        if (dimensions == 0) {
            dimensions = FIELDS.splitToList(line).size() - 1;
            if (dimensions < 2 || dimensions > MAX_DIMENSIONS) {
                throw fault(number, "a line needs a word and 2 to " + MAX_DIMENSIONS + " numbers, with spaces between");
            }
            vectorOf(FIELDS.splitToList(line), number);
        }
        String spelled = FIELDS.split(line).iterator().next();
        List<String> folded = Words.of(spelled);
        if (folded.size() != 1 || !wanted.contains(folded.get(0))) {
            return;
        }
        List<String> fields = FIELDS.splitToList(line);
        // A few of GloVe's entries are several words.
        boolean phrase = fields.size() > dimensions + 1 && Floats.tryParse(fields.get(1)) == null;
        if (!phrase && (spelled.equals(folded.get(0)) || !vectors.containsKey(folded.get(0)))) {
            vectors.put(folded.get(0), vectorOf(fields, number));
        }
    }

    private float[] vectorOf(List<String> fields, long number) {
        if (fields.size() != dimensions + 1) {
            throw fault(number, "has %d numbers, and the first word has %d".formatted(fields.size() - 1, dimensions));
        }
        var vector = new float[dimensions];
        for (int i = 0; i < dimensions; i++) {
            try {
                vector[i] = Float.parseFloat(fields.get(i + 1));
            } catch (NumberFormatException e) {
                vector[i] = Float.NaN;
            }
            if (!(Math.abs(vector[i]) < 1e9)) {
                throw fault(number, "field " + (i + 2) + " is not a number such as -0.25");
            }
        }
        return vector;
    }

    private TidewatchException fault(long line, String cause) {
        return new TidewatchException(file + ":" + line + ": " + cause);
    }
}
