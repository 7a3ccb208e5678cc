package org.tidewatch.sink.delivery;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.slf4j.LoggerFactory;
import org.tidewatch.sink.live.Outbox;

/**
 * Carries one recipient's messages, oldest first, so that no episode closes before it opens. Any number of couriers
 * may serve one recipient. A message is sent at least once: twice only if its answer or the record of it was lost.
 */
public final class Courier {
    /** Slack allows one message a second. */
    private static final Duration BETWEEN_MESSAGES = Duration.ofSeconds(1);

    private static final List<Duration> BACK_OFF = List.of(
            Duration.ofSeconds(5),
            Duration.ofSeconds(30),
            Duration.ofMinutes(2),
            Duration.ofMinutes(5),
            Duration.ofMinutes(15));
    private static final Duration LONGEST_WAIT = Duration.ofHours(6);

    private final Outbox outbox;
    private final String dataSetId;
    private final String recipient;
    private final Channel channel;

    public Courier(Outbox outbox, String dataSetId, String recipient, Channel channel) {
        this.outbox = outbox;
        this.dataSetId = dataSetId;
        this.recipient = recipient;
        this.channel = channel;
    }

    /** Tries the next message, and says whether one was due. */
    public boolean attend() throws InterruptedException {
        Optional<Outbox.Claim> due = outbox.claim(dataSetId, recipient);
        if (due.isEmpty()) {
            return false;
        }
        Outbox.Claim claim = due.get();
        Attempt attempt = send(claim);
        if (attempt.result() != Attempt.Result.DELIVERED) {
            LoggerFactory.getLogger(Courier.class)
                    .warn("{} did not reach {}: {}", claim.notice().id(), recipient, attempt.cause());
        }
        int tried = claim.attempts() + 1;
        Duration backOff = BACK_OFF.get(Math.min(tried, BACK_OFF.size()) - 1);
        Duration wait = Collections.min(List.of(LONGEST_WAIT, Collections.max(List.of(backOff, attempt.retryAfter()))));
        // A message that is always turned down must not hold up those behind it for days.
        boolean hopeless = attempt.result() == Attempt.Result.REFUSED && tried >= BACK_OFF.size();
        switch (attempt.result()) {
            case DELIVERED -> outbox.finish(claim, Outbox.State.DELIVERED, null, BETWEEN_MESSAGES);
            case PARTLY_DELIVERED -> outbox.finish(claim, Outbox.State.FAILED, attempt.cause(), BETWEEN_MESSAGES);
            case GONE -> outbox.gone(claim, attempt.cause());
            case REFUSED, UNAVAILABLE ->
                outbox.finish(
                        claim,
                        hopeless ? Outbox.State.FAILED : Outbox.State.PENDING,
                        attempt.cause(),
                        hopeless ? BETWEEN_MESSAGES : wait);
        }
        return true;
    }

    private Attempt send(Outbox.Claim claim) throws InterruptedException {
        try {
            return channel.send(claim.notice());
        } catch (InterruptedException e) {
            outbox.finish(claim, Outbox.State.PENDING, "Tidewatch was stopped while sending", Duration.ZERO);
            throw e;
        } catch (RuntimeException e) {
            // A library's message may quote the URL.
            return new Attempt(
                    Attempt.Result.REFUSED, "could not be sent: " + e.getClass().getName());
        }
    }
}
