package org.tidewatch.research.concepts;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.tidewatch.scorer.custom.CustomSignal.Label;
import org.tidewatch.scorer.custom.EncoderId;
import org.tidewatch.scorer.custom.Method;

/**
 * A dictionary or an axis on its way to being a signal.
 *
 * @param sides the signal's labels. The first scores as the scale does.
 * @param words those that define it, in named lists
 */
public record Concept(String name, String description, Scale scale, List<Side> sides, Map<String, List<String>> words) {
    private static final int WORDS_DESCRIBED = 3;

    /** A label, whose sign is -1 if it scores the reverse of the scale. A post with one of its words always counts. */
    public record Side(String label, int sign, BaselineScores everyday, List<String> words) {
        static Side of(String label, int sign, Scale scale, BaselinePosts posts, List<String> words) {
            return new Side(label, sign, BaselineScores.of(posts, post -> sign * scale.of(post)), words);
        }

        Label at(double deviations) {
            Label byScore = everyday.label(label, deviations);
            return new Label(label, byScore.threshold(), byScore.alerts(), byScore.shifts(), words);
        }
    }

    public static Concept of(String name, Dictionary dictionary, BaselinePosts posts) {
        return new Concept(
                name,
                "Posts that say, or are near in meaning to, " + someOf(dictionary.seeds()),
                dictionary.scale(),
                List.of(Side.of("match", 1, dictionary.scale(), posts, dictionary.seeds())),
                Map.of("seeds", dictionary.seeds()));
    }

    public static Concept of(String name, Axis axis, BaselinePosts posts) {
        List<String> high = axis.poles().pairs().stream().map(Poles.Pair::high).toList();
        List<String> low = axis.poles().pairs().stream().map(Poles.Pair::low).toList();
        var words = new LinkedHashMap<>(Map.of("high", high));
        words.put("low", low);
        return new Concept(
                name,
                "Posts that lean to %s (high) or to %s (low)".formatted(someOf(high), someOf(low)),
                axis.scale(),
                List.of(
                        Side.of("high", 1, axis.scale(), posts, List.of()),
                        Side.of("low", -1, axis.scale(), posts, List.of())),
                words);
    }

    public List<Label> labels(double deviations) {
        return sides.stream().map(side -> side.at(deviations)).toList();
    }

    public Method.Linear method(EncoderId encoder) {
        return scale.method(encoder, sides.stream().mapToInt(Side::sign).toArray());
    }

    private static String someOf(List<String> words) {
        return String.join(", ", words.subList(0, Math.min(WORDS_DESCRIBED, words.size())));
    }
}
