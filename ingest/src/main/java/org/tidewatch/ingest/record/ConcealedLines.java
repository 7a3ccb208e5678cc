package org.tidewatch.ingest.record;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.tidewatch.core.time.Span;

/** Finds the posts of one recorded file that have no text in it, and the time that they make unfit for counting. */
final class ConcealedLines {
    private static final long MINUTE = Duration.ofMinutes(1).toMillis();
    /** The accounts that ask to be concealed are always missing. Wishes that were not looked up come and go. */
    private static final double MOST_UNKNOWN = 0.1;

    private final Set<Long> whole = new HashSet<>();
    private final Map<Long, RecordedPost> concealed = new HashMap<>();
    private final Map<Long, Integer> postsByMinute = new HashMap<>();

    void note(RecordedPost line) {
        if (line.repost() || whole.contains(line.key())) {
            return;
        }
        if (concealed.remove(line.key()) == null) {
            postsByMinute.merge(minuteOf(line), 1, Integer::sum);
        }
        if (line.concealed() == null) {
            whole.add(line.key());
        } else {
            concealed.put(line.key(), line);
        }
    }

    long posts() {
        return concealed.size();
    }

    /** The spans, less the minutes in which too many wishes stayed unknown. */
    List<Span> soundPartOf(List<Span> spans) {
        var unknown = new TreeMap<Long, Integer>();
        concealed.values().stream()
                .filter(line -> line.concealed() == RecordedPost.Reason.UNKNOWN)
                .forEach(line -> unknown.merge(minuteOf(line), 1, Integer::sum));
        unknown.entrySet()
                .removeIf(minute -> minute.getValue() <= MOST_UNKNOWN * postsByMinute.getOrDefault(minute.getKey(), 0));
        var sound = new ArrayList<Span>();
        for (Span span : spans) {
            long from = span.from();
            for (long minute :
                    unknown.subMap(from - MINUTE, false, span.to(), false).keySet()) {
                sound.add(new Span(from, minute));
                from = minute + MINUTE;
            }
            sound.add(new Span(from, span.to()));
        }
        return sound.stream().filter(span -> span.length() > 0).toList();
    }

    private static long minuteOf(RecordedPost line) {
        return line.time() - Math.floorMod(line.time(), MINUTE);
    }
}
