package org.tidewatch.research.users.views;

import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.tidewatch.research.users.corpus.Population;
import org.tidewatch.research.users.settings.UserSettings;

/** The mean of the vectors of a profile's words. Each use of a word counts. */
public final class WordView {
    private static final float FIRST_RATE = 0.05f;

    private WordView() {}

    /** If no word vectors are given, skip-gram learns some from the posts. */
    public static float[][] vectorsOf(Population population, Map<String, float[]> given, UserSettings settings) {
        Map<String, float[]> byWord = given.isEmpty() ? train(population, settings) : given;
        int dimensions = byWord.values().stream()
                .mapToInt(vector -> vector.length)
                .findAny()
                .orElse(0);
        return population.terms().means(population.rows(), byWord, dimensions);
    }

    private static Map<String, float[]> train(Population population, UserSettings settings) {
        var random = new SplittableRandom(settings.seed());
        var sentences = new Sentences(population, settings.dimensions());
        var skipGram = new SkipGram(sentences.counts(), settings.dimensions(), random);
        var vectors = new float[population.terms().size()][];
        var byWord = new HashMap<String, float[]>();
        for (int term = 0; term < vectors.length; term++) {
            vectors[term] = skipGram.newVector();
            if (sentences.counts()[term] > 0) {
                byWord.put(population.terms().word(term), vectors[term]);
            }
        }
        sentences.pass(
                sentences.ofUsers(),
                settings.epochs(),
                random,
                (sentence, kept, length, progress) ->
                        skipGram.learnSequence(vectors, kept, length, SkipGram.rateAt(FIRST_RATE, progress)));
        return byWord;
    }
}
