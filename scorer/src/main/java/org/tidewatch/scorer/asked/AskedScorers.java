package org.tidewatch.scorer.asked;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.scorer.ModelAccess;
import org.tidewatch.scorer.calibration.PrecisionChooser;
import org.tidewatch.scorer.chat.AnswerCache;
import org.tidewatch.scorer.chat.ChatLabeller;
import org.tidewatch.scorer.chat.Endpoint;
import org.tidewatch.scorer.chat.Question;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.Method;
import org.tidewatch.scorer.custom.Sampling;
import org.tidewatch.scorer.engine.Workers;

/** Finds the {@link AskedScorer} for each kind of method. */
public final class AskedScorers {
    private AskedScorers() {}

    /** Runs whenever a scorer is prepared, fingerprinted or opened, so it loads nothing that it can leave. */
    public static AskedScorer.Ready prepare(CustomSignal signal, Method.Asked method, PrecisionChooser chooser) {
        boolean chat = method.kind().equals(Method.Asked.CHAT);
        Set<String> known =
                chat ? Set.of(Sampling.OPTION, Question.OPTION) : Set.of(Sampling.OPTION, Method.Asked.REST);
        for (String option : method.options().keySet()) {
            if (!known.contains(option)) {
                throw new TidewatchException(
                        "The signal %s has the unknown option '%s'.".formatted(signal.name(), option));
            }
        }
        Sampling sampling = Sampling.of(method);
        AskedScorer.Ready whole =
                chat ? chat(signal, method, chooser.access()) : Entailment.prepare(signal, method, chooser);
        return new AskedScorer.Ready(
                whole.pinned(),
                whole.digest(),
                processor -> new Sampled(whole.loader().apply(processor), sampling));
    }

    private static AskedScorer.Ready chat(CustomSignal signal, Method.Asked method, ModelAccess access) {
        var question = new Question(signal, method);
        Endpoint endpoint = Endpoint.in(access.hub().environment());
        return new AskedScorer.Ready(
                method,
                question.digest(),
                processor -> new Chat(new ChatLabeller(question, endpoint, answersIn(access), access.notices())));
    }

    /** A file or a manifest from elsewhere must not send posts out unnoticed. */
    public static void announceChat(List<CustomSignal> signals, ModelAccess access) {
        for (CustomSignal signal : signals) {
            if (signal.method() instanceof Method.Asked asked && asked.kind().equals(Method.Asked.CHAT)) {
                String host = Endpoint.in(access.hub().environment()).url().getHost();
                access.notices()
                        .accept("The signal %s sends the masked text of posts to the chat server at %s."
                                .formatted(signal.name(), host));
            }
        }
    }

    public static AnswerCache answersIn(ModelAccess access) {
        return new AnswerCache(access.findings().folder().resolve("answers"));
    }

    private record Chat(ChatLabeller labeller) implements AskedScorer {
        @Override
        public List<float @Nullable []> score(List<String> texts, Workers workers) {
            return labeller.label(texts);
        }

        @Override
        public Object inputOf(String text) {
            return labeller.requestAbout(text);
        }

        @Override
        public void close() {
            labeller.close();
        }
    }

    /** Leaves the posts outside the sample unscored, so that they are in no denominator. */
    private record Sampled(AskedScorer whole, Sampling sampling) implements AskedScorer {
        @Override
        public List<float @Nullable []> score(List<String> texts, Workers workers) {
            var rows = whole.score(texts.stream().filter(sampling::holds).toList(), workers)
                    .iterator();
            var all = new ArrayList<float @Nullable []>();
            texts.forEach(text -> all.add(sampling.holds(text) ? rows.next() : null));
            return all;
        }

        @Override
        public Object inputOf(String text) {
            return whole.inputOf(text);
        }

        @Override
        public void close() {
            whole.close();
        }
    }
}
