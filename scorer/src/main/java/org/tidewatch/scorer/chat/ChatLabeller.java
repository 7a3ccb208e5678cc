package org.tidewatch.scorer.chat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Setting;
import org.tidewatch.core.TidewatchException;

/**
 * Labels posts by asking a chat model. A post that gets no answer is unscored, and is reported. A server that is away,
 * or that cannot label even a harmless sentence, is a failure. Thread-safe.
 */
public final class ChatLabeller implements AutoCloseable {
    private static final int TIMES_ASKED = 2;
    private static final String HARMLESS = "The bus was on time this morning.";
    private static final float[] NO_ANSWER = {};

    private final Question question;
    private final ChatClient client;
    private final AnswerCache cache;
    private final Consumer<String> notices;
    private final ExecutorService pool;

    public ChatLabeller(Question question, Endpoint endpoint, AnswerCache cache, Consumer<String> notices) {
        this(question, endpoint, cache, notices, Duration.ofSeconds(1));
    }

    ChatLabeller(
            Question question, Endpoint endpoint, AnswerCache cache, Consumer<String> notices, Duration firstWait) {
        this.question = question;
        this.cache = cache;
        this.notices = notices;
        client = new ChatClient(endpoint, firstWait);
        pool = Executors.newFixedThreadPool(
                endpoint.requests(),
                BasicThreadFactory.builder()
                        .namingPattern("chat-%d")
                        .daemon(true)
                        .build());
        notices.accept("The masked text of posts goes to the chat server at "
                + endpoint.url().getHost() + ".");
    }

    /** For each post a 0 or 1 for each label, or null. */
    public List<float @Nullable []> label(List<String> posts) {
        cache.dropExpired();
        var pending = new HashMap<String, Future<float[]>>();
        try {
            posts.forEach(post -> pending.computeIfAbsent(post, unused -> pool.submit(() -> answer(post))));
            var rows = new ArrayList<float @Nullable []>();
            int unanswered = 0;
            for (String post : posts) {
                float[] row = Objects.requireNonNull(pending.get(post)).get();
                unanswered += row.length == 0 ? 1 : 0;
                rows.add(row.length == 0 ? null : row);
            }
            if (unanswered > 0) {
                notices.accept("The chat model refused %s of %s posts, or gave no usable answer. They are unscored."
                        .formatted(unanswered, posts.size()));
            }
            return rows;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new TidewatchException("Scoring was interrupted.", e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        } finally {
            pending.values().forEach(answer -> answer.cancel(true));
        }
    }

    /** The request about a post, which holds only the beginning of a long one. */
    public String requestAbout(String post) {
        return question.about(post);
    }

    private float[] answer(String post) throws InterruptedException {
        String request = question.about(post);
        Optional<float[]> known = cache.recall(request);
        if (known.isPresent()) {
            return known.get();
        }
        for (int asked = 0; asked < TIMES_ASKED; asked++) {
            Optional<float[]> row = client.reply(request).flatMap(question::answerIn);
            if (row.isPresent()) {
                return cache.keep(request, row.get());
            }
        }
        requireThatThePostIsAtFault();
        return cache.keep(request, NO_ANSWER);
    }

    private void requireThatThePostIsAtFault() throws InterruptedException {
        String reply = client.reply(question.about(HARMLESS))
                .orElseThrow(() -> client.failure("refuses even a harmless post as a bad request. Check the model's"
                        + " name; if it takes no temperature or response_format, remove them with zero-shot's"
                        + " " + new Setting("request")));
        if (question.answerIn(reply).isEmpty()) {
            throw client.failure("gives no list of labels even for a harmless post. Choose a more capable model");
        }
    }

    /** Whoever still waits for an answer is released. */
    @Override
    public void close() {
        pool.shutdownNow().forEach(queued -> ((Future<?>) queued).cancel(false));
    }
}
