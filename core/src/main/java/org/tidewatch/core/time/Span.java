package org.tidewatch.core.time;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** The time from {@code from} up to {@code to}, in epoch milliseconds. */
public record Span(long from, long to) {
    /** The same time as the given spans, sorted and with no overlap, so that a repeated span changes nothing. */
    public static List<Span> union(Collection<Span> spans) {
        var merged = new ArrayList<Span>();
        for (Span span :
                spans.stream().sorted(Comparator.comparingLong(Span::from)).toList()) {
            int last = merged.size() - 1;
            if (last >= 0 && span.from <= merged.get(last).to) {
                merged.set(last, new Span(merged.get(last).from, Math.max(span.to, merged.get(last).to)));
            } else {
                merged.add(span);
            }
        }
        return merged;
    }

    /** What is left of the spans from a time on. */
    public static List<Span> from(long time, Collection<Span> spans) {
        return union(spans).stream()
                .map(span -> new Span(Math.max(span.from, time), span.to))
                .filter(span -> span.length() > 0)
                .toList();
    }

    public Span within(Bucket bucket) {
        return new Span(Math.max(from, bucket.start()), Math.min(to, bucket.end()));
    }

    public long length() {
        return to - from;
    }
}
