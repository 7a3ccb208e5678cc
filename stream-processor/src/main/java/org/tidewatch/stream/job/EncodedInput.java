package org.tidewatch.stream.job;

/**
 * A record of the posts topic, left encoded until after the first shuffle.
 *
 * @param key the post's id, or empty for a tick
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record EncodedInput(String key, byte[] bytes) {
    boolean isTick() {
        return key.isEmpty();
    }
}
