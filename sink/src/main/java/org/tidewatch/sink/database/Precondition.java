package org.tidewatch.sink.database;

/** Looks at what a write is about to replace, while nobody else can change it. It refuses the write by throwing. */
public interface Precondition<T> {
    void check(T stored);
}
