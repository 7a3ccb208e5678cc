package org.tidewatch.ingest.live;

import org.jspecify.annotations.Nullable;
import org.tidewatch.core.collect.CollectionAlarm;
import org.tidewatch.core.time.Span;
import org.tidewatch.ingest.Item;

/**
 * What a connector delivers to. Calls may come from any thread, take effect in the order made, and block while
 * Kafka is slow or the disk is nearly full; time spent blocked is not the source's silence.
 */
public interface Feed {
    void accept(Item item);

    /**
     * Keeps an unreadable input aside and counts it.
     *
     * @param cause quotes no value of the input
     * @param payload only its shape is kept
     */
    void reject(String cause, String payload);

    /**
     * States that every post that the source published in the span has been given to {@link #accept}. Time that is
     * never stated is a gap. Spans may overlap, and should follow the stream by a second or so.
     */
    void covered(Span span);

    /** Where to resume. It is saved only once Kafka durably holds all that was given before, and holds no account id. */
    void cursor(String cursor);

    /** Returns once Kafka durably holds all that was given before, and throws if it does not. */
    void flush();

    /** False while the system's clock has leapt ahead and nothing has confirmed it. It must then date no post. */
    default boolean knowsTime() {
        return true;
    }

    /** A post was turned away because the time is not known. A doubt that no dated post has borne out ends by this. */
    default void needsTime() {}

    /** Raises a collection alarm, or renews it. The cause is shown to the user, so it holds no secret. */
    void failing(String cause);

    /** Raises or renews one of the source's other alarms or, with no cause, ends it. */
    void alarm(CollectionAlarm.Kind kind, @Nullable String cause);

    /** The source is delivering. Ends any alarm that {@link #failing} raised. */
    void working();
}
