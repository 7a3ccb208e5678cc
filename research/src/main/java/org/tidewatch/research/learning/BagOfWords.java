package org.tidewatch.research.learning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.ejml.data.DMatrixSparseCSC;
import org.tidewatch.core.topic.Words;

/** TF-IDF as scikit-learn has it with {@code sublinear_tf}: (1 + ln count) × (1 + ln ((1 + n) / (1 + documents))). */
public final class BagOfWords {
    private final List<String> terms;
    private final Map<String, Integer> indexOf = new HashMap<>();
    private final double[] rarities;

    /**
     * Learns the vocabulary.
     *
     * @param documents the terms of each, from {@link Words#of} or {@link #wordsAndPairs}
     * @param minDocuments a term in fewer is dropped
     */
    public BagOfWords(List<List<String>> documents, int minDocuments) {
        var counts = new HashMap<String, Integer>();
        documents.forEach(document -> new HashSet<>(document).forEach(term -> counts.merge(term, 1, Integer::sum)));
        counts.values().removeIf(count -> count < minDocuments);
        terms = counts.keySet().stream().sorted().toList();
        terms.forEach(term -> indexOf.put(term, indexOf.size()));
        rarities = terms.stream()
                .mapToDouble(term -> 1 + Math.log((1.0 + documents.size()) / (1 + counts.getOrDefault(term, 0))))
                .toArray();
    }

    /** A text's words, as topics match them, and each pair of neighbours. */
    public static List<String> wordsAndPairs(String text) {
        List<String> words = Words.of(text);
        var terms = new ArrayList<>(words);
        for (int i = 1; i < words.size(); i++) {
            terms.add(words.get(i - 1) + " " + words.get(i));
        }
        return terms;
    }

    /** In the order of the matrix's rows. */
    public List<String> terms() {
        return terms;
    }

    /** Terms by documents. A column has length 1, unless the document has no known term. */
    public DMatrixSparseCSC weigh(List<List<String>> documents) {
        var matrix = new DMatrixSparseCSC(terms.size(), documents.size(), documents.size());
        for (int column = 0; column < documents.size(); column++) {
            append(documents.get(column), matrix);
            matrix.col_idx[column + 1] = matrix.nz_length;
        }
        matrix.indicesSorted = true;
        return matrix;
    }

    private void append(List<String> document, DMatrixSparseCSC matrix) {
        int[] known = document.stream()
                .mapToInt(term -> indexOf.getOrDefault(term, -1))
                .filter(index -> index >= 0)
                .toArray();
        Arrays.sort(known);
        int start = matrix.nz_length;
        if (start + known.length > matrix.nz_rows.length) {
            matrix.growMaxLength(2 * start + known.length, true);
        }
        double squares = 0;
        int from = 0;
        for (int to = 1; to <= known.length; to++) {
            if (to == known.length || known[to] != known[from]) {
                double weight = (1 + Math.log(to - from)) * rarities[known[from]];
                matrix.nz_rows[matrix.nz_length] = known[from];
                matrix.nz_values[matrix.nz_length++] = weight;
                squares += weight * weight;
                from = to;
            }
        }
        for (int entry = start; entry < matrix.nz_length; entry++) {
            matrix.nz_values[entry] /= Math.sqrt(squares);
        }
    }
}
