package org.tidewatch.core.http;

import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import org.apache.commons.lang3.ObjectUtils;

/** How long a server asks to be left alone. */
public final class RetryAfter {
    private RetryAfter() {}

    /**
     * {@code Retry-After} holds seconds or a date, and {@code RateLimit} has seconds as its {@code t}. Without one that
     * can be read, there is no need to wait.
     */
    public static Duration in(HttpHeaders headers) {
        String header = headers.firstValue("Retry-After")
                .or(() -> headers.firstValue("RateLimit").map(limit -> limit.replaceFirst(".*;t=(\\d+).*", "$1")))
                .orElse("0");
        try {
            return header.matches("\\d{1,15}")
                    ? Duration.ofSeconds(Long.parseLong(header))
                    : ObjectUtils.max(
                            Duration.ZERO,
                            Duration.between(
                                    Instant.now(), Instant.from(DateTimeFormatter.RFC_1123_DATE_TIME.parse(header))));
        } catch (DateTimeParseException e) {
            return Duration.ZERO;
        }
    }
}
