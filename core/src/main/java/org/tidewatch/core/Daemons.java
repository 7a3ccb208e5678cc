package org.tidewatch.core;

import java.util.concurrent.ThreadFactory;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;

/** Threads that never keep the process from ending. */
public final class Daemons {
    private Daemons() {}

    public static ThreadFactory named(String name) {
        return BasicThreadFactory.builder()
                .namingPattern(name + "-%d")
                .daemon(true)
                .build();
    }
}
