package org.tidewatch.ingest.bluesky;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.time.Duration;
import java.util.Objects;
import org.tidewatch.core.post.Exposure;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.connect.Delivery;
import org.tidewatch.ingest.connect.Message;
import org.tidewatch.ingest.connect.Payloads;
import org.tidewatch.ingest.connect.SourceFault;
import org.tidewatch.ingest.connect.Timing;
import org.tidewatch.ingest.connect.Unreadable;
import org.tidewatch.ingest.connect.Watchdog;

/** Reads one connection. Coverage starts at the first post that comes, so a cursor that the host moved forward leaves a gap. */
final class HostReading {
    /** While posts are missing the cursor waits for a host that has them, but only for this many silences. */
    private static final int SILENCES_TO_WAIT = 5;

    private final URI host;
    private final String hostId;
    private final StreamPosition position;
    private final Wishes wishes;
    private final Delivery delivery;
    private final Duration silence;
    private final Timing timing;
    private final HostLag lag = new HostLag();
    private final long deliveredBefore;
    private boolean numberInDoubt;
    private long saved;

    HostReading(URI host, StreamPosition position, Wishes wishes, Delivery delivery, Duration silence, Timing timing) {
        this.host = host;
        this.hostId = StreamPosition.idOf(host);
        this.position = position;
        this.wishes = wishes;
        this.delivery = delivery;
        this.silence = silence;
        this.timing = timing;
        this.deliveredBefore = position.replayFrom();
        this.numberInDoubt = position.hasNumberOn(hostId);
    }

    /** Returns only if the host did not resume at the number that it was given. */
    void read(Jetstream stream, Runnable guard) throws SourceFault, InterruptedException {
        Watchdog posts = stream.inbox().watchdog(silence);
        while (true) {
            guard.run();
            Message message = stream.inbox().poll();
            if (message != null && !message.isKeepAlive() && !read(stream, message, posts)) {
                return;
            }
            posts.require("no post");
        }
    }

    private boolean read(Jetstream stream, Message message, Watchdog posts) throws SourceFault {
        String text = "";
        try {
            text = stream.textOf(message);
            JsonNode frame = Payloads.parse(text);
            if (frame.path("$type").asText().equals("error")) {
                throw new SourceFault(
                        SourceFault.Kind.NETWORK,
                        host.getHost() + " ended the stream with " + Payloads.errorName(frame.path("error")));
            }
            var event = new JetstreamEvent(frame);
            if (!event.hasTime() && !event.writesPost()) {
                delivery.accept(event.item());
                return true;
            }
            long seen = event.time().toEpochMilli();
            if (numberInDoubt && !position.isResumedBy(seen)) {
                return false;
            }
            numberInDoubt = false;
            if (event.writesPost()) {
                posts.reset();
            }
            if (seen >= deliveredBefore) {
                deliver(event, seen, text);
                advance(event, seen);
            }
        } catch (Unreadable cause) {
            delivery.reject(cause, text);
        }
        return true;
    }

    private void deliver(JetstreamEvent event, long seen, String text) {
        try {
            Item item = event.item();
            event.profileOwner()
                    .ifPresent(account -> wishes.profileChanged(account, item instanceof Item.RawConcealment));
            if (!(item instanceof Item.RawPost raw)) {
                delivery.accept(item);
                return;
            }
            Item.RawPost post = wishes.appliedTo(raw);
            delivery.accept(post);
            if (post.exposure() == Exposure.AWAITED) {
                wishes.await(post);
            }
            lag.note(Objects.requireNonNull(post.time()).toEpochMilli(), seen);
        } catch (Unreadable cause) {
            delivery.reject(cause, text);
        }
    }

    private void advance(JetstreamEvent event, long seen) {
        long reached = Math.min(seen, timing.now()) - lag.millis();
        long waitingSince = reached - SILENCES_TO_WAIT * silence.toMillis();
        if (event.writesPost()) {
            delivery.signOfLifeAt(reached);
            position.advanceTo(reached);
            position.notePost(hostId, event.sequence(), seen);
        } else if (waitingSince > position.time()) {
            position.advanceTo(waitingSince);
            position.forgetNumber();
        }
        if (position.time() - saved >= 1000) {
            saved = position.time();
            delivery.feed().cursor(position.json());
        }
    }
}
