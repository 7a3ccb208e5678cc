package org.tidewatch.research.users.views;

import static org.tidewatch.research.ResearchSettings.VIEWS;

import cc.mallet.topics.ParallelTopicModel;
import cc.mallet.topics.TopicInferencer;
import cc.mallet.types.Alphabet;
import cc.mallet.types.FeatureSequence;
import cc.mallet.types.Instance;
import cc.mallet.types.InstanceList;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.research.Cancellation;
import org.tidewatch.research.users.algebra.Vectors;
import org.tidewatch.research.users.corpus.Population;
import org.tidewatch.research.users.corpus.Profile;
import org.tidewatch.research.users.corpus.Terms;
import org.tidewatch.research.users.settings.UserSettings;

/** LDA, by MALLET's Gibbs sampler. */
public final class TopicView {
    private static final double PRIOR_OF_A_TOPIC = 0.1;
    private static final double PRIOR_OF_A_WORD = 0.02;
    /** The same on every machine, since the result depends on it. */
    private static final int THREADS = 2;

    private static final int MAX_POSTS = 2_000_000;
    private static final int SWEEPS_OF_INFERENCE = 20;
    private static final int WORDS_SHOWN = 15;

    static {
        // Unless this property is set while it loads, MALLET replaces the whole process's settings for logging.
        String property = "java.util.logging.config.class";
        LogManager unused = LogManager.getLogManager();
        boolean ours = System.getProperties().putIfAbsent(property, "") == null;
        ParallelTopicModel.logger.setLevel(Level.WARNING);
        if (ours) {
            System.clearProperty(property);
        }
    }

    private final Population population;
    private final Terms terms;
    private final boolean byPost;
    private final int seed;
    private final Alphabet alphabet = new Alphabet();
    private final ParallelTopicModel model;
    /** Where each user's documents begin, and at last where they end. */
    private final int[] starts;

    public TopicView(Population population, boolean byPost, UserSettings settings) {
        this.population = population;
        this.terms = population.terms();
        this.byPost = byPost;
        // MALLET takes a seed of -1 for none.
        seed = (int) settings.lotOf(0) & Integer.MAX_VALUE;
        IntStream.range(0, terms.size()).forEach(alphabet::lookupIndex);
        var documents = new InstanceList(alphabet, null);
        starts = new int[population.users().size() + 1];
        for (int user = 0; user < population.users().size(); user++) {
            documentsOf(population.users().get(user)).forEach(documents::add);
            starts[user + 1] = documents.size();
        }
        if (documents.isEmpty()) {
            throw new TidewatchException(("LDA needs words that %d users or more use, and"
                            + " there are none. Add files, or leave it out of " + VIEWS + ".")
                    .formatted(Terms.MIN_USERS));
        }
        model = new ParallelTopicModel(settings.topics(), PRIOR_OF_A_TOPIC * settings.topics(), PRIOR_OF_A_WORD);
        model.setRandomSeed(seed);
        model.setNumIterations(settings.sweeps());
        model.setNumThreads(THREADS);
        model.setOptimizeInterval(0);
        model.setTopicDisplay(0, 0);
        model.printLogLikelihood = false;
        model.addInstances(documents);
        try {
            Cancellation.check();
            model.estimate();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each row's shares of the topics. */
    public float[][] vectors() {
        TopicInferencer inferencer = model.getInferencer();
        inferencer.setRandomSeed(seed);
        var vectors = new float[population.rows().size()][];
        Arrays.setAll(
                vectors,
                row -> meanOf(
                        row < population.users().size()
                                ? IntStream.range(starts[row], starts[row + 1]).mapToObj(model::getTopicProbabilities)
                                : documentsOf(population.rows().get(row)).stream()
                                        .map(document -> inferencer.getSampledDistribution(
                                                document, SWEEPS_OF_INFERENCE, 1, SWEEPS_OF_INFERENCE / 2))));
        return vectors;
    }

    public List<Topic> topics(Predicate<String> isName) {
        var sorted = model.getSortedWords();
        return IntStream.range(0, sorted.size())
                .mapToObj(topic -> new Topic(sorted.get(topic).stream()
                        .filter(word -> terms.canBeShown(word.getID(), isName))
                        .limit(WORDS_SHOWN)
                        .map(word -> new Topic.Word(
                                terms.word(word.getID()), word.getWeight() / model.tokensPerTopic[topic]))
                        .toList()))
                .toList();
    }

    private float[] meanOf(Stream<double[]> documents) {
        List<double[]> shares = documents.toList();
        var mean = new float[model.getNumTopics()];
        shares.forEach(each -> Vectors.add(mean, 1f / shares.size(), Vectors.floats(each, 0, mean.length)));
        return mean;
    }

    private List<Instance> documentsOf(Profile profile) {
        int users = population.users().size();
        Stream<IntStream> posts = profile.bags().stream()
                .limit(MAX_POSTS / users)
                .map(bag -> Arrays.stream(bag).map(terms::termOf).filter(term -> term >= 0 && !terms.isFrequent(term)));
        return (byPost ? posts : Stream.of(posts.flatMapToInt(post -> post)))
                .map(IntStream::toArray)
                .filter(tokens -> tokens.length > 0)
                .map(tokens -> new Instance(new FeatureSequence(alphabet, tokens), null, null, null))
                .toList();
    }
}
