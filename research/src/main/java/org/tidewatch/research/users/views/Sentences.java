package org.tidewatch.research.users.views;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import org.tidewatch.research.Cancellation;
import org.tidewatch.research.users.corpus.Population;
import org.tidewatch.research.users.corpus.Profile;
import org.tidewatch.research.users.corpus.Terms;

/** The users' sampled posts as rows of terms, which word2vec and Doc2Vec pass over several times. */
final class Sentences {
    /** Bounds the numbers that a vector for each post takes. */
    private static final int MAX_POSTS_TIMES_DIMENSIONS = 64_000_000;
    /** A term that makes up more of the text than this is passed over at times, as in word2vec. */
    private static final double COMMON = 1e-3;

    /** One post of one owner. The owners are numbered from 0, and so are the posts. */
    @SuppressWarnings("ArrayRecordComponent")
    record Sentence(int number, int owner, int[] terms) {}

    interface Step {
        /** The first {@code length} of {@code kept} are the terms of this pass. The progress runs from 0 to 1. */
        void take(Sentence sentence, int[] kept, int length, double progress);
    }

    private final Terms terms;
    private final int postsEach;
    private final List<Sentence> ofUsers;
    private final double[] counts;
    private final float[] chances;

    Sentences(Population population, int dimensions) {
        terms = population.terms();
        postsEach = Math.max(
                1, MAX_POSTS_TIMES_DIMENSIONS / dimensions / population.users().size());
        ofUsers = of(population.users());
        counts = new double[terms.size()];
        for (Sentence sentence : ofUsers) {
            for (int term : sentence.terms()) {
                counts[term]++;
            }
        }
        double common = COMMON * Arrays.stream(counts).sum();
        chances = new float[counts.length];
        for (int term = 0; term < counts.length; term++) {
            chances[term] = (float) (Math.sqrt(common / counts[term]) + common / counts[term]);
        }
    }

    List<Sentence> ofUsers() {
        return ofUsers;
    }

    /** How often the users' sentences have each term. */
    double[] counts() {
        return counts;
    }

    /** Posts with no term are left out. */
    List<Sentence> of(List<Profile> owners) {
        var sentences = new ArrayList<Sentence>();
        for (int owner = 0; owner < owners.size(); owner++) {
            List<int[]> bags = owners.get(owner).bags();
            for (int[] bag : bags.subList(0, Math.min(postsEach, bags.size()))) {
                int[] known = termsOf(bag);
                if (known.length > 0) {
                    sentences.add(new Sentence(sentences.size(), owner, known));
                }
            }
        }
        return sentences;
    }

    /** Gives each sentence once an epoch, in a new order. */
    void pass(List<Sentence> sentences, int epochs, SplittableRandom random, Step step) {
        var order = new ArrayList<>(sentences);
        var kept = new int
                [order.stream().mapToInt(each -> each.terms().length).max().orElse(0)];
        double done = 0;
        for (int epoch = 0; epoch < epochs; epoch++) {
            Collections.shuffle(order, new Random(random.nextLong()));
            for (Sentence sentence : order) {
                Cancellation.check();
                step.take(sentence, kept, thin(sentence.terms(), kept, random), done++ / epochs / order.size());
            }
        }
    }

    private int thin(int[] all, int[] kept, SplittableRandom random) {
        int length = 0;
        for (int term : all) {
            if (chances[term] >= 1 || random.nextFloat() < chances[term]) {
                kept[length++] = term;
            }
        }
        return length;
    }

    private int[] termsOf(int[] bag) {
        var known = new int[bag.length];
        int length = 0;
        for (int word : bag) {
            known[length] = terms.termOf(word);
            length += known[length] < 0 ? 0 : 1;
        }
        return Arrays.copyOf(known, length);
    }
}
