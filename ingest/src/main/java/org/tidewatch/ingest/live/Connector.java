package org.tidewatch.ingest.live;

import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one live source. */
public interface Connector {
    /**
     * Delivers the source's posts until the thread is interrupted, reconnecting by itself after any fault.
     *
     * @param cursor the last that was saved, or null on the first run
     */
    void run(@Nullable String cursor, Feed feed) throws InterruptedException;

    /**
     * Tries the source once, as {@link #run} would, without changing anything there or paying for posts.
     *
     * @throws org.tidewatch.core.TidewatchException with the cause and what to do about it
     */
    void check() throws InterruptedException;

    /**
     * Removes what it has set up at the source. Called after a clean stop only, since after a failure another process
     * may be reading already.
     */
    default void leave() throws InterruptedException {}

    /** Lets a first run begin up to this long ago, where the source can replay that at no charge. Called before {@link #run}. */
    default void reachBack(Duration most) {}

    /** Gives the topics' queries by name, before {@link #run} and, from another thread, whenever they change. */
    default void follow(Map<String, String> topics) {}
}
