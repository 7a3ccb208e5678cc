package org.tidewatch.ingest.archive;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Span;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.record.RecordedCoverage;

/** The time that an archive covers: what its recordings say, and the local days on which its other files have posts. */
public final class ArchiveDays {
    private final Calendar calendar;
    private final NavigableMap<LocalDate, Long> posts = new TreeMap<>();
    private final Set<LocalDate> ofThisFile = new HashSet<>();
    private final Set<LocalDate> ofPlainFiles = new HashSet<>();
    private final List<Span> recorded = new ArrayList<>();
    private @Nullable String recordedSource;
    private long concealed;

    public ArchiveDays(Calendar calendar) {
        this.calendar = calendar;
    }

    public void note(Item item) {
        if (item instanceof Item.RawPost post && post.time() != null) {
            LocalDate day = calendar.dateOf(post.time().toEpochMilli());
            posts.merge(day, 1L, Long::sum);
            ofThisFile.add(day);
        }
    }

    /** Ends the file whose items were noted. If it is a recording, its coverage stands in for the days of its posts. */
    public void endFile(@Nullable RecordedCoverage coverage) {
        if (coverage == null) {
            ofPlainFiles.addAll(ofThisFile);
        } else {
            if (recordedSource != null) {
                coverage.requireSource(recordedSource);
            }
            recordedSource = coverage.source();
            recorded.addAll(coverage.spans());
            concealed += coverage.concealed();
        }
        ofThisFile.clear();
    }

    /** How many posts the recordings name and do not hold. */
    public long concealed() {
        return concealed;
    }

    public NavigableSet<LocalDate> withPosts() {
        return posts.navigableKeySet();
    }

    /** With reposts, edits and repeats. */
    public long postsOn(LocalDate day) {
        return posts.getOrDefault(day, 0L);
    }

    /**
     * The covered time. With {@code unbroken}, days with no post count as collected too, except for the gaps
     * in a recording.
     */
    public List<Span> covered(boolean unbroken) {
        var assumed = new TreeSet<>(ofPlainFiles);
        assumed.addAll(ofThisFile);
        var spans = new ArrayList<>(recorded);
        if (unbroken && !assumed.isEmpty()) {
            spans.add(span(assumed.first(), assumed.last()));
        }
        assumed.forEach(day -> spans.add(span(day, day)));
        return Span.union(spans);
    }

    private Span span(LocalDate first, LocalDate last) {
        return new Span(calendar.startOf(first), calendar.startOf(last.plusDays(1)));
    }
}
