package org.tidewatch.core.report;

import static java.util.Map.entry;

import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.tidewatch.core.alert.Where;
import org.tidewatch.core.language.LanguageTags;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.theme.ThemeAlerts;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;

/** What people are told in place of the ids of signals, series and buckets. */
public final class PlainNames {
    private static final DateTimeFormatter HOUR = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm VV", Locale.ROOT);

    /** Every other signal is named by its task and label. */
    private static final Map<String, String> SIGNALS = Map.ofEntries(
            entry(Measures.POSTS, "Post volume"),
            entry(Measures.SUICIDE_RELATED, "All suicide-related"),
            entry("suicide.ideation", "Suicide-related: ideation or attempts"),
            entry("suicide.coping", "Suicide-related: coping"),
            entry("suicide.awareness", "Suicide-related: awareness"),
            entry("suicide.prevention", "Suicide-related: prevention"),
            entry("suicide.case", "Suicide-related: reports of a death"),
            entry("suicide.other", "Suicide-related: other mentions"),
            entry("reporting.method", "Suicide reporting: names a method or site"),
            entry("reporting.sensational", "Suicide reporting: sensational"),
            entry("reporting.help", "Suicide reporting: says where to get help"));

    private PlainNames() {}

    /** As in "Emotion: fear". */
    public static String ofSignal(String signal) {
        if (ThemeAlerts.themeIn(signal).isPresent()) {
            return "An emerging theme";
        }
        String spelled = signal.replaceFirst("\\.", ": ").replace('_', ' ');
        return SIGNALS.getOrDefault(signal, spelled.substring(0, 1).toUpperCase(Locale.ROOT) + spelled.substring(1));
    }

    /** As in "all posts" or "the topic “heat”". */
    public static String ofTopic(String topic) {
        return topic.equals(SeriesVersion.ALL_TOPIC) ? "all posts" : "the topic “" + topic + "”";
    }

    /** As in "the topic “heat”, among German posts". */
    public static String ofSeries(String topic, Slice slice, PlaceSettings places) {
        return ofTopic(topic) + (slice.equals(Slice.ALL) ? "" : ", among " + ofSlice(slice, places));
    }

    /** As in "German posts on bluesky" or "posts from Tyrol (Austria)". */
    public static String ofSlice(Slice slice, PlaceSettings places) {
        var words = new ArrayList<String>();
        if (!slice.language().equals(Slice.ANY)) {
            words.add(LanguageTags.nameOf(slice.language()));
        }
        words.add(slice.placed() ? Where.inWords(List.of(Where.of(slice, places))) : "posts");
        for (Dimension kind : slice.narrowedBy()) {
            if (kind == Dimension.SOURCE) {
                words.add("on " + slice.source());
            } else if (kind != Dimension.LANGUAGE && !Dimension.OF_PLACES.contains(kind)) {
                words.add("of the " + kind.label().toLowerCase(Locale.ROOT) + " “" + slice.valueIn(kind) + "”");
            }
        }
        return String.join(" ", words);
    }

    /** As in "2021-01-06 14:30 Europe/Vienna". */
    public static String ofMoment(long time, Calendar calendar) {
        return HOUR.format(Instant.ofEpochMilli(time).atZone(calendar.zone()));
    }

    /** As in "on 2021-01-06". */
    public static String ofTime(Bucket bucket, Calendar calendar) {
        var start = Instant.ofEpochMilli(bucket.start()).atZone(calendar.zone());
        return bucket.grain() == Grain.HOUR ? "in the hour from " + HOUR.format(start) : "on " + start.toLocalDate();
    }
}
