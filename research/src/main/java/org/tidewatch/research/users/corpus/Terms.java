package org.tidewatch.research.users.corpus;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.ejml.data.DMatrixSparseCSC;
import org.tidewatch.core.explain.Vocabulary;
import org.tidewatch.core.report.Disclosure;
import org.tidewatch.research.users.algebra.Vectors;

/** The words that enough users use, numbered in alphabetical order, and how each profile weighs them. */
public final class Terms {
    public static final int MIN_USERS = 5;

    private static final int MAX_TERMS = 50_000;
    private static final int MAX_FREQUENT = 100;

    private record Term(String word, int number, int users, double uses) {}

    private final List<Term> terms;
    private final Map<String, Integer> numberOfWord;
    private final int[] termOfWord;
    private final double[] rarities;
    private final BitSet frequent = new BitSet();

    private Terms(List<Term> terms, Map<String, Integer> numberOfWord, int users) {
        this.numberOfWord = numberOfWord;
        this.terms = terms;
        termOfWord = new int[numberOfWord.size()];
        Arrays.fill(termOfWord, -1);
        rarities = new double[terms.size()];
        for (int term = 0; term < terms.size(); term++) {
            termOfWord[terms.get(term).number()] = term;
            rarities[term] = rarity(usersOf(term), users);
        }
        terms.stream()
                .sorted(Comparator.comparingDouble(Term::uses).reversed())
                .limit(Math.min(MAX_FREQUENT, terms.size() / 10))
                .forEach(term -> frequent.set(termOf(term.number())));
    }

    static Terms of(List<Profile> users, Map<String, Integer> numberOfWord) {
        var counts = new int[numberOfWord.size()];
        var uses = new double[counts.length];
        for (Profile user : users) {
            for (var word = user.words().iterator(); word.hasNext(); ) {
                word.advance();
                counts[word.key()]++;
                uses[word.key()] += word.value();
            }
        }
        List<Term> terms = numberOfWord.entrySet().stream()
                .map(word -> new Term(word.getKey(), word.getValue(), counts[word.getValue()], uses[word.getValue()]))
                .filter(term -> term.users() >= MIN_USERS)
                .sorted(Comparator.comparingInt(Term::users).reversed().thenComparing(Term::word))
                .limit(MAX_TERMS)
                .sorted(Comparator.comparing(Term::word))
                .toList();
        return new Terms(terms, numberOfWord, users.size());
    }

    /** The inverse document frequency of what so many of the users have. */
    public static double rarity(int holders, int users) {
        return 1 + Math.log((1.0 + users) / (1 + holders));
    }

    /** Every word of the posts, however few use it. */
    public Set<String> allWords() {
        return Collections.unmodifiableSet(numberOfWord.keySet());
    }

    public int size() {
        return terms.size();
    }

    public String word(int term) {
        return terms.get(term).word();
    }

    public int usersOf(int term) {
        return terms.get(term).users();
    }

    /** Whether it is among the most used, which stand in for a list of stop words in any language. */
    public boolean isFrequent(int term) {
        return frequent.get(term);
    }

    /** The term of a word's number, or -1. */
    public int termOf(int word) {
        return termOfWord[word];
    }

    /** Whether a term may be shown: enough people use it, and it is no account's name. */
    public boolean canBeShown(int term, Predicate<String> isName) {
        return usersOf(term) >= Disclosure.LEAST && Vocabulary.isSafe(word(term)) && !isName.test(word(term));
    }

    /** TF-IDF with logarithmic counts: a column of length 1 for each profile that has a term. */
    public DMatrixSparseCSC weigh(List<Profile> profiles) {
        var matrix = new DMatrixSparseCSC(
                size(),
                profiles.size(),
                profiles.stream().mapToInt(profile -> profile.words().size()).sum());
        var weights = new double[size()];
        for (int column = 0; column < profiles.size(); column++) {
            append(profiles.get(column), weights, matrix);
            matrix.col_idx[column + 1] = matrix.nz_length;
        }
        matrix.indicesSorted = true;
        return matrix;
    }

    /** For each profile, the mean over each use of a word that has a vector. The word need not be a term. */
    public float[][] means(List<Profile> profiles, Map<String, float[]> byWord, int dimensions) {
        // Words are added in alphabetical order, since their numbers, and so the rounding, follow the order of posts.
        var vectors = new ArrayList<float[]>();
        var placeOfWord = new int[termOfWord.length];
        Arrays.fill(placeOfWord, -1);
        new TreeMap<>(byWord).forEach((word, vector) -> {
            Integer number = numberOfWord.get(word);
            if (number != null) {
                placeOfWord[number] = vectors.size();
                vectors.add(vector);
            }
        });
        return profiles.stream()
                .map(profile -> meanOf(profile, placeOfWord, vectors, dimensions))
                .toArray(float[][]::new);
    }

    private static float[] meanOf(Profile profile, int[] placeOfWord, List<float[]> vectors, int dimensions) {
        var placesAndUses = new long[profile.words().size()];
        int known = 0;
        double uses = 0;
        for (var word = profile.words().iterator(); word.hasNext(); ) {
            word.advance();
            if (placeOfWord[word.key()] >= 0) {
                placesAndUses[known++] = ((long) placeOfWord[word.key()] << 32) | (long) word.value();
                uses += word.value();
            }
        }
        Arrays.sort(placesAndUses, 0, known);
        var mean = new float[dimensions];
        for (int i = 0; i < known; i++) {
            Vectors.add(mean, (float) ((int) placesAndUses[i] / uses), vectors.get((int) (placesAndUses[i] >> 32)));
        }
        return mean;
    }

    private void append(Profile profile, double[] weights, DMatrixSparseCSC matrix) {
        int start = matrix.nz_length;
        for (var word = profile.words().iterator(); word.hasNext(); ) {
            word.advance();
            int term = termOf(word.key());
            if (term >= 0) {
                weights[term] = (1 + Math.log(word.value())) * rarities[term];
                matrix.nz_rows[matrix.nz_length++] = term;
            }
        }
        Arrays.sort(matrix.nz_rows, start, matrix.nz_length);
        double squares = 0;
        for (int entry = start; entry < matrix.nz_length; entry++) {
            squares += weights[matrix.nz_rows[entry]] * weights[matrix.nz_rows[entry]];
        }
        for (int entry = start; entry < matrix.nz_length; entry++) {
            matrix.nz_values[entry] = weights[matrix.nz_rows[entry]] / Math.sqrt(squares);
        }
    }
}
