package org.tidewatch.scorer;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.scorer.chat.AnswerCache;
import org.tidewatch.scorer.chat.ChatLabeller;
import org.tidewatch.scorer.chat.Endpoint;
import org.tidewatch.scorer.chat.Question;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.Method;
import org.tidewatch.scorer.custom.Sampling;

/** Finds the {@link Judge} for each kind of method. */
final class Judges {
    private Judges() {}

    /** Runs whenever a scorer is prepared, fingerprinted or opened, so it loads nothing that it can leave. */
    static Judge.Ready prepare(CustomSignal signal, Method.Asked method, Fitting fitting) {
        boolean chat = method.kind().equals(Method.Asked.CHAT);
        Set<String> known = chat ? Set.of(Sampling.OPTION, Question.OPTION) : Set.of(Sampling.OPTION);
        for (String option : method.options().keySet()) {
            if (!known.contains(option)) {
                throw new TidewatchException(
                        "The signal %s has the unknown option '%s'.".formatted(signal.name(), option));
            }
        }
        Sampling sampling = Sampling.of(method);
        Judge.Ready whole =
                chat ? chat(signal, method, fitting.surroundings()) : Entailment.prepare(signal, method, fitting);
        return new Judge.Ready(
                whole.pinned(),
                whole.digest(),
                processor -> new Sampled(whole.loader().apply(processor), sampling));
    }

    private static Judge.Ready chat(CustomSignal signal, Method.Asked method, Surroundings surroundings) {
        var question = new Question(signal, method);
        Endpoint endpoint = Endpoint.in(surroundings.hub().environment());
        return new Judge.Ready(
                method,
                question.digest(),
                processor -> new Chat(
                        new ChatLabeller(question, endpoint, answersIn(surroundings), surroundings.notices())));
    }

    /** A file or a manifest from elsewhere must not send posts out unnoticed. */
    static void announceChat(List<CustomSignal> signals, Surroundings surroundings) {
        for (CustomSignal signal : signals) {
            if (signal.method() instanceof Method.Asked asked && asked.kind().equals(Method.Asked.CHAT)) {
                String host =
                        Endpoint.in(surroundings.hub().environment()).url().getHost();
                surroundings
                        .notices()
                        .accept("The signal %s sends the masked text of posts to the chat server at %s."
                                .formatted(signal.name(), host));
            }
        }
    }

    static AnswerCache answersIn(Surroundings surroundings) {
        return new AnswerCache(surroundings.findings().folder().resolve("answers"));
    }

    private record Chat(ChatLabeller labeller) implements Judge {
        @Override
        public List<float @Nullable []> judge(List<String> texts, Workers workers) {
            return labeller.label(texts);
        }

        @Override
        public void close() {
            labeller.close();
        }
    }

    /** Leaves the posts outside the sample unscored, so that they are in no denominator. */
    private record Sampled(Judge whole, Sampling sampling) implements Judge {
        @Override
        public List<float @Nullable []> judge(List<String> texts, Workers workers) {
            var rows = whole.judge(texts.stream().filter(sampling::holds).toList(), workers)
                    .iterator();
            var all = new ArrayList<float @Nullable []>();
            texts.forEach(text -> all.add(sampling.holds(text) ? rows.next() : null));
            return all;
        }

        @Override
        public void close() {
            whole.close();
        }
    }
}
