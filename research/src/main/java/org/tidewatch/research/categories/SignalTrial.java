package org.tidewatch.research.categories;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.tidewatch.core.explain.Examples;
import org.tidewatch.core.explain.Preview;
import org.tidewatch.core.explain.SampledPost;
import org.tidewatch.core.validation.Interval;
import org.tidewatch.core.validation.SignalReport;
import org.tidewatch.research.EncoderChoice;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.scorer.Embedder;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.LinearMap;
import org.tidewatch.scorer.custom.Method;
import org.tidewatch.scorer.custom.SignalRule;

/**
 * What a signal counts in a random sample of posts.
 *
 * @param tried the posts that it reads
 * @param examples by a post's id, the signals that it is an example of
 */
public record SignalTrial(int tried, List<SignalReport.Share> shares, Map<String, List<String>> examples) {
    private static final int EXAMPLES = 5;

    public static SignalTrial run(
            CustomSignal signal, List<Preview.Post> sample, EncoderChoice encoder, ProgressListener progress) {
        var rule = new SignalRule(signal);
        List<Preview.Post> posts =
                sample.stream().filter(post -> rule.reads(post.passage())).toList();
        if (posts.isEmpty()) {
            return new SignalTrial(0, List.of(), Map.of());
        }
        var map = new LinearMap((Method.Linear) signal.method(), signal.output());
        var counted = new HashMap<String, List<SampledPost>>();
        try (Embedder embedder = encoder.open()) {
            List<float[]> embeddings = Embeddings.of(posts, embedder, progress);
            for (int i = 0; i < posts.size(); i++) {
                for (String given :
                        rule.decide(map.scores(embeddings.get(i)), posts.get(i).passage())) {
                    counted.computeIfAbsent(given, unused -> new ArrayList<>())
                            .add(posts.get(i).post());
                }
            }
        }
        Weights all = Weights.of(posts.stream().mapToDouble(post -> post.post().weight()));
        var shares = new ArrayList<SignalReport.Share>();
        var examples = new HashMap<String, List<String>>();
        for (CustomSignal.Label label : signal.labels()) {
            String name = signal.name() + "." + label.name();
            List<SampledPost> own = counted.getOrDefault(name, List.of());
            double share =
                    Math.min(1, own.stream().mapToDouble(SampledPost::weight).sum() / all.sum());
            shares.add(new SignalReport.Share(label.name(), own.size(), Interval.ofShare(share, all.worth())));
            Examples.amongMany(own, EXAMPLES)
                    .forEach(post -> examples.computeIfAbsent(post.id(), unused -> new ArrayList<>())
                            .add(name));
        }
        return new SignalTrial(posts.size(), shares, examples);
    }
}
