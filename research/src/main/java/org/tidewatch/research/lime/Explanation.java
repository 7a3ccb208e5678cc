package org.tidewatch.research.lime;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.table.TextSource;
import org.tidewatch.research.Cancellation;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.research.plot.Panel;
import org.tidewatch.research.plot.Plot;

/**
 * The words behind one text's scores.
 *
 * @param shown the signals that were asked for, or else those most worth a look
 * @param listed the signals that were asked for, or else all
 */
public record Explanation(String id, ExplainedText text, List<Attribution> shown, List<Attribution> listed) {
    private static final int MOST_PANELS = 30;

    /** Hands on each text's explanation as it is made, and returns a plot of the first. A text that is too long is named and left out. */
    public static Plot run(
            ExplanationRequest request,
            TextSource texts,
            Scorer scorer,
            Consumer<Explanation> results,
            ProgressListener progress) {
        var lime = new Lime(requireNonNullElse(request.samples(), Lime.USUAL_SAMPLES), request.seed());
        List<List<String>> own =
                scorer.customTasks().stream().map(CustomTask::signals).toList();
        List<String> wanted = request.signals();
        var panels = new ArrayList<Panel>();
        texts.read(
                post -> {
                    Cancellation.check();
                    Passage passage = post.passage();
                    if (passage.concealed()) {
                        progress.note("A text is left out: its author asks not to be shown. Its id: " + post.id());
                        return;
                    }
                    Optional<String> excess = Lime.excessOf(passage.text());
                    if (excess.isPresent()) {
                        progress.note("A text is left out: it " + excess.get() + ". Its id: " + post.id());
                        return;
                    }
                    ExplainedText text = lime.explain(passage, scorer::score, scorer::inputOf);
                    List<Attribution> shown = text.signals(wanted.isEmpty() ? text.leadingWith(own) : wanted);
                    shown.stream()
                            .limit(MOST_PANELS - panels.size())
                            .forEach(signal -> panels.add(ExplanationViews.panel(text, signal, request.top())));
                    results.accept(new Explanation(post.id(), text, shown, wanted.isEmpty() ? text.signals() : shown));
                },
                () -> {});
        return new Plot("The words behind the scores", List.of(), panels);
    }
}
