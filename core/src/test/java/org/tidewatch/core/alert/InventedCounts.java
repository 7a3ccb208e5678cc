package org.tidewatch.core.alert;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.tidewatch.core.Digests;
import org.tidewatch.core.alert.Episode.Member;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.theme.FoundTheme;
import org.tidewatch.core.theme.ThemeAlerts;
import org.tidewatch.core.theme.ThemeMix;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;

/** The days of a data set whose posts a test lists. Each post has an author of its own. With no post it has no rows. */
public final class InventedCounts implements Rises.Counts {
    static final int DAYS = 40;

    private record Posts(int day, int count, Set<String> topics, boolean scored, List<String> signals) {
        boolean isIn(String topic) {
            return topic.equals(SeriesVersion.ALL_TOPIC) || topics.contains(topic);
        }
    }

    private final List<Posts> posts = new ArrayList<>();

    private final Map<String, List<FoundTheme>> themes = new HashMap<>();

    static SeriesVersion versionOf(String topic) {
        return new SeriesVersion(topic, topic, "UTC", "", "", "", "", "");
    }

    static Bucket bucketOf(int day) {
        var calendar = versionOf("all").calendar();
        return calendar.bucketOf(
                Grain.DAY, calendar.startOf(LocalDate.of(2024, 1, 1).plusDays(day)));
    }

    InventedCounts daily(int count, Set<String> topics, String... signals) {
        for (int day = 0; day < DAYS; day++) {
            on(day, count, topics, signals);
        }
        return this;
    }

    InventedCounts on(int day, int count, Set<String> topics, String... signals) {
        posts.add(new Posts(day, count, topics, true, List.of(signals)));
        return this;
    }

    InventedCounts unscoredOn(int day, int count, Set<String> topics) {
        posts.add(new Posts(day, count, topics, false, List.of()));
        return this;
    }

    /** Posts that are outside the sample. */
    InventedCounts leftOutOn(int day, int count, Set<String> topics) {
        posts.add(new Posts(day, count, topics, false, List.of(Measures.LEFT_OUT)));
        return this;
    }

    /** An alert with the day's count, against that of the first day. */
    Member alert(String topic, String signal, int day) {
        long observed = tallyOf(topic, day).amountOf(signal).count();
        double expected = (double) tallyOf(topic, 0).amountOf(signal).count();
        double deviation = Math.sqrt(expected + 1);
        return new Member(
                versionOf(topic),
                Slice.ALL,
                new Alert(
                        signal,
                        bucketOf(day),
                        Alert.Unit.AUTHORS,
                        observed,
                        expected,
                        0,
                        0,
                        expected + 4 * deviation,
                        (observed - expected) / deviation));
    }

    @Override
    public List<SignalRow> rows(String topic, Slice slice, Grain grain, Span span) {
        var rows = new ArrayList<SignalRow>();
        for (int day = 0; day < DAYS && grain == Grain.DAY && !posts.isEmpty(); day++) {
            if (span.within(bucketOf(day)).length() > 0) {
                rows.add(new SignalRow(
                        new SeriesKey(versionOf(topic).id(), slice),
                        bucketOf(day),
                        1,
                        Stage.SEALED,
                        1,
                        tallyOf(topic, day),
                        tallyOf("all", day).amountOf(Measures.POSTS)));
            }
        }
        return rows;
    }

    @Override
    public Map<Long, Long> postsInBoth(SeriesVersion one, SeriesVersion other, Span span) {
        var byDay = new HashMap<Long, Long>();
        posts.stream()
                .filter(some -> some.isIn(one.topic()) && some.isIn(other.topic()))
                .forEach(some -> byDay.merge(bucketOf(some.day).start(), (long) some.count, Long::sum));
        return byDay;
    }

    @Override
    public List<FoundTheme> themes(String topic, Bucket day) {
        return themes.getOrDefault(topic, List.of());
    }

    /** Adds a theme of 70 authors, who all had one signal, and returns its alert. */
    Member theme(String topic, int day, String signal, String... words) {
        var mix =
                new ThemeMix(ThemeMix.Concern.NONE, List.of(new ThemeMix.Share(signal, 70, 70)), List.of(), List.of());
        String id = "t" + Digests.shortId(words);
        themes.computeIfAbsent(topic, unused -> new ArrayList<>())
                .add(new FoundTheme(id, 1, List.of(words), 70, 70, 1.0, true, 99, mix, null, null));
        return new Member(
                versionOf(topic),
                Slice.ALL,
                new Alert(ThemeAlerts.PREFIX + id, bucketOf(day), Alert.Unit.AUTHORS, 70, 1, 0, 3, 9, 99));
    }

    private Tally tallyOf(String topic, int day) {
        Tally tally = Tally.zero();
        posts.stream().filter(some -> some.day == day && some.isIn(topic)).forEach(some -> {
            var measures = new ArrayList<>(some.signals);
            measures.addAll(some.scored ? List.of("posts", "suicide", "emotion") : List.of("posts"));
            if (some.signals.stream().anyMatch(signal -> signal.startsWith("suicide."))) {
                measures.add(Measures.SUICIDE_RELATED);
            }
            for (String measure : measures) {
                tally.counts()[Measures.indexOf(measure)] += some.count;
                tally.authors()[Measures.indexOf(measure)] += some.count;
            }
        });
        return tally;
    }
}
