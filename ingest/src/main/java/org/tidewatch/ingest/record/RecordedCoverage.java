package org.tidewatch.ingest.record;

import java.util.List;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.time.Span;

/**
 * The time in which a recorded file's source was collected, so that having no post there means zero.
 *
 * @param concealed how many posts the file names and does not hold
 */
public record RecordedCoverage(String source, List<Span> spans, long concealed) {
    /** Refuses a second source, whose posts would be mixed into the first one's denominators. */
    public void requireSource(String expected) {
        if (!source.equals(expected)) {
            throw new TidewatchException(
                    "The files are recordings of both %s and %s, which do not share a denominator; replay each by itself."
                            .formatted(expected, source));
        }
    }
}
