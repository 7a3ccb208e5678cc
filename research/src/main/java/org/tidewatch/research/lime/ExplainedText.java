package org.tidewatch.research.lime;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.language.LanguageTags;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Task;

/**
 * A text's scores, and the part of each word in them.
 *
 * @param language that of the text, in which every copy was scored; may be {@code und}
 * @param words those that have a weight for some signal
 * @param copies how many different texts were scored
 * @param leading the signals that are most worth a look, best first
 * @param signals none if no model reads the text
 */
public record ExplainedText(
        String language,
        List<SplitText.Piece> pieces,
        List<String> words,
        int copies,
        List<String> leading,
        List<Attribution> signals) {

    /** These say only that no other label applies, or repeat one that does. */
    private static final Set<String> DULL =
            Set.of(Task.SENTIMENT.signal("neutral"), Task.SUICIDE.signal("off_topic"), Measures.SUICIDE_RELATED);

    static ExplainedText of(SplitText text, @Nullable String language, int copies, List<Attribution> signals) {
        List<Attribution> ranked = signals.stream()
                .sorted(Comparator.comparing((Attribution signal) -> DULL.contains(signal.signal()))
                        .thenComparing(signal -> !signal.counted())
                        .thenComparing(signal -> -signal.score()))
                .toList();
        long counted = ranked.stream()
                .filter(signal -> signal.counted() && !DULL.contains(signal.signal()))
                .count();
        List<String> leading = ranked.stream()
                .limit(Math.max(1, counted))
                .map(Attribution::signal)
                .toList();
        int weighed = signals.stream()
                .mapToInt(signal -> signal.weights().size())
                .max()
                .orElse(0);
        int read = signals.stream().mapToInt(Attribution::read).max().orElse(0);
        var pieces = new ArrayList<SplitText.Piece>();
        int end = 0;
        for (SplitText.Piece piece : text.pieces()) {
            end += piece.text().length();
            boolean weighs = piece.word() != null && piece.word() < weighed && end <= read;
            pieces.add(weighs ? piece : new SplitText.Piece(piece.text(), null));
        }
        return new ExplainedText(
                LanguageTags.orUndetermined(language),
                pieces,
                text.words().subList(0, weighed),
                copies,
                leading,
                signals);
    }

    public String text() {
        return pieces.stream().map(SplitText.Piece::text).collect(Collectors.joining());
    }

    /** The leading signals, and the highest of each group that has none among them. */
    public List<String> leadingWith(List<List<String>> groups) {
        var names = new ArrayList<>(leading);
        groups.stream()
                .filter(group -> Collections.disjoint(group, leading))
                .flatMap(group -> signals(group).stream().max(Comparator.comparing(Attribution::score)).stream())
                .forEach(highest -> names.add(highest.signal()));
        return names;
    }

    /** Those of the named signals that the text has a score for, in the order named. */
    public List<Attribution> signals(List<String> names) {
        return names.stream()
                .flatMap(name ->
                        signals.stream().filter(signal -> signal.signal().equals(name)))
                .toList();
    }
}
