package org.tidewatch.ingest.archive.json;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Remembers what each JSON key means, since every line repeats the same few. Bounded, and not thread-safe. */
final class KeyMemo<V> {
    private static final int MAX_KEYS = 10_000;

    private final Map<String, V> known = new HashMap<>(1024);
    private final Function<String, V> meaning;

    KeyMemo(Function<String, V> meaning) {
        this.meaning = meaning;
    }

    V of(String key) {
        V value = known.get(key);
        if (value == null) {
            if (known.size() == MAX_KEYS) {
                known.clear();
            }
            value = meaning.apply(key);
            known.put(key, value);
        }
        return value;
    }
}
