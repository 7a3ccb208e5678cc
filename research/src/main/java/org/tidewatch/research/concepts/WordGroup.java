package org.tidewatch.research.concepts;

import java.util.List;
import java.util.stream.IntStream;

/** Words, embedded once for all axes. */
public record WordGroup(String name, List<Word> words) {
    public static final class Word {
        private final String text;
        private final float[] embedding;

        private Word(String text, float[] embedding) {
            this.text = text;
            this.embedding = embedding;
        }

        public String text() {
            return text;
        }

        public double on(Axis axis) {
            return axis.scale().of(embedding);
        }
    }

    public static WordGroup of(String name, List<String> words, TextEncoder encoding) {
        float[][] embeddings = encoding.embed(words);
        return new WordGroup(
                name,
                IntStream.range(0, words.size())
                        .mapToObj(i -> new Word(words.get(i), embeddings[i]))
                        .toList());
    }

    double[] on(Axis axis) {
        return words.stream().mapToDouble(word -> word.on(axis)).toArray();
    }
}
