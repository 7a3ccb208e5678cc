package org.tidewatch.research.users.views;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.tidewatch.research.users.algebra.Vectors;
import org.tidewatch.research.users.corpus.Population;
import org.tidewatch.research.users.corpus.Profile;
import org.tidewatch.research.users.settings.UserSettings;
import org.tidewatch.research.users.views.Sentences.Sentence;

/** Doc2Vec as a distributed bag of words (Le and Mikolov 2014): a document's vector learns to predict its words. */
public final class DocumentView {
    private static final float FIRST_RATE = 0.05f;
    /** So many words share one draw of negatives. */
    private static final int WORDS_OF_A_STEP = 6;

    private final Population population;
    private final boolean byPost;
    private final UserSettings settings;
    private final SplittableRandom random;
    private final Sentences sentences;
    private final SkipGram skipGram;

    /** By post, each post is a document, and a user has the mean of theirs. Otherwise each user is one. */
    public DocumentView(Population population, boolean byPost, UserSettings settings) {
        this.population = population;
        this.byPost = byPost;
        this.settings = settings;
        random = new SplittableRandom(settings.seed());
        sentences = new Sentences(population, settings.dimensions());
        skipGram = new SkipGram(sentences.counts(), settings.dimensions(), random);
    }

    /** The users shape the space, and the other rows are then placed in it. */
    public float[][] vectors() {
        int users = population.users().size();
        float[][] fitted = learn(sentences.ofUsers(), users);
        skipGram.freeze();
        List<Profile> others =
                population.rows().subList(users, population.rows().size());
        float[][] placed = sentences.ofUsers().isEmpty()
                ? learn(List.of(), others.size())
                : learn(sentences.of(others), others.size());
        return Stream.concat(Arrays.stream(fitted), Arrays.stream(placed)).toArray(float[][]::new);
    }

    private float[][] learn(List<Sentence> posts, int owners) {
        var vectors = new float[owners][settings.dimensions()];
        var sizes = new int[owners];
        var documents = new float[posts.size()][];
        for (Sentence post : posts) {
            if (sizes[post.owner()]++ == 0 && !byPost) {
                vectors[post.owner()] = skipGram.newVector();
            }
            documents[post.number()] = byPost ? skipGram.newVector() : vectors[post.owner()];
        }
        sentences.pass(posts, settings.epochs(), random, (post, kept, length, progress) -> {
            float rate = SkipGram.rateAt(FIRST_RATE, progress);
            for (int from = 0; from < length; from += WORDS_OF_A_STEP) {
                skipGram.learn(
                        documents[post.number()], kept, from, Math.min(length, from + WORDS_OF_A_STEP), -1, rate);
            }
        });
        if (byPost) {
            posts.forEach(
                    post -> Vectors.add(vectors[post.owner()], 1f / sizes[post.owner()], documents[post.number()]));
        }
        return vectors;
    }
}
