package org.tidewatch.core.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.Digests;
import org.tidewatch.core.alert.Assessment;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.alert.EpisodeChange;
import org.tidewatch.core.alert.EpisodeKind;
import org.tidewatch.core.alert.Severity;
import org.tidewatch.core.alert.Where;
import org.tidewatch.core.collect.CollectionAlarm;
import org.tidewatch.core.explain.BasedPeak;
import org.tidewatch.core.explain.Explanation.Peak;
import org.tidewatch.core.place.Gazetteer;
import org.tidewatch.core.post.SyntheticPosts;
import org.tidewatch.core.report.Base;
import org.tidewatch.core.report.PlainNames;
import org.tidewatch.core.series.Slice;

/**
 * Words the messages of one data set.
 *
 * @param salt keeps the ids of two installations apart, where they watch one topic and share a recipient
 */
public record Notices(DataSet dataSet, String salt, Instant now) {
    private static final int MOST_SIGNALS = 6;
    private static final int MOST_PLACES = 8;

    public static Notice test(Instant now) {
        return new Notice(
                "msg_" + UUID.randomUUID(),
                "test",
                now.truncatedTo(ChronoUnit.SECONDS).toString(),
                "Test message from Tidewatch",
                List.of("Alerts will reach you here. Nothing is wrong."),
                "",
                Map.of());
    }

    /** An alert that is not among the bases is told by its own figures alone. */
    public Notice of(EpisodeChange change, Map<Episode.Member, Base> bases) {
        Episode episode = change.episode();
        List<Where> where = episode.where();
        String topic = PlainNames.ofTopic(episode.topic());
        Assessment assessment = episode.assessment();
        String among = where.isEmpty() ? "" : ", in " + Where.inWords(where);
        String title =
                switch (change.kind()) {
                    case OPENED, SPREAD -> "Unusual rise in " + topic + among;
                    case WIDENED -> "More signals are rising in " + topic + among;
                    case LOCATED ->
                        "The rise in " + topic
                                + (where.isEmpty() ? " is not limited to one place" : " is in " + Where.inWords(where));

                    case ESCALATED -> "The rise in " + topic + " is more serious than it seemed" + among;
                    case REOPENED -> "The rise in " + topic + " goes on" + among;
                    case CLOSED -> "The rise in " + topic + " is over" + among;
                    case WITHDRAWN -> "Withdrawn: revised counts show no rise in " + topic + among;
                };
        List<Episode.Member> strongest = strongestOfEachSignal(episode);
        var lines = new ArrayList<String>();
        if (change.kind() != EpisodeChange.Kind.WITHDRAWN) {
            lines.add(assessment.kind().label() + ". " + assessment.evidence());
            lines.add(assessment.severity().label() + " severity. " + assessment.reason());
            strongest.stream()
                    .limit(MOST_SIGNALS)
                    .forEach(member -> lines.add(lineOf(member, episode, bases.get(member))));
            if (strongest.size() > MOST_SIGNALS) {
                lines.add("Also "
                        + strongest.stream()
                                .skip(MOST_SIGNALS)
                                .map(member ->
                                        PlainNames.ofSignal(member.alert().signal()))
                                .collect(Collectors.joining("; "))
                        + ".");
            }
            if (episode.provisional()) {
                lines.add(0, "Provisional: Tidewatch is still learning what is usual for this topic.");
            }
            lines.addAll(placeLines(episode, where));
            if (episode.topics().size() > 1) {
                lines.add("It also shows in "
                        + episode.topics().stream()
                                .skip(1)
                                .map(PlainNames::ofTopic)
                                .collect(Collectors.joining(", "))
                        + ".");
            }
        }
        lines.add("Episode " + episode.id() + ", since "
                + episode.version().calendar().dateOf(episode.opened()) + ", in the data set " + dataSet.name() + ".");
        var data = new LinkedHashMap<String, Object>();
        data.put("episode", episode.id());
        data.put("sequence", change.number());
        data.put("state", lowerCase(episode.state()));
        data.put("topic", episode.topic());
        data.put("topics", episode.topics());
        data.put("kind", assessment.kind().id());
        data.put("evidence", assessment.evidence());
        data.put("severity", assessment.severity().id());
        data.put("severity_reason", assessment.reason());
        data.put("merged", change.merged());
        data.put("opened", Instant.ofEpochMilli(episode.opened()).toString());
        data.put("where", where);
        data.put("places", episode.alarmingPlaces());
        data.put(
                "peaks",
                strongest.stream().map(member -> BasedPeak.of(member, bases)).toList());
        return notice(
                episode.id() + " " + change.number(),
                "episode." + lowerCase(change.kind()),
                headlineOf(change) + title,
                dataSet.synthetic()
                        ? Stream.concat(Stream.of(SyntheticPosts.NOTICE), lines.stream())
                                .toList()
                        : lines,
                "?page=alerts&dataset=" + encoded(dataSet.id()) + "&episode=" + episode.id(),
                data);
    }

    /** {@code closed} is null while the alarm is open. */
    public Notice of(CollectionAlarm alarm, long opened, @Nullable Long closed) {
        String name = alarm.name();
        String type = closed == null ? "collection.opened" : "collection.closed";
        var data = new LinkedHashMap<String, Object>();
        data.put("alarm", lowerCase(alarm.kind()));
        data.put("source", alarm.source());
        data.put("cause", alarm.cause());
        data.put("opened", secondOf(opened));
        if (closed != null) {
            data.put("closed", secondOf(closed));
        }
        return notice(
                type + " " + name + " " + opened,
                type,
                closed == null ? "Collection alarm " + name : "Collection alarm " + name + " is over",
                closed == null
                        ? List.of(
                                alarm.cause(), "Since " + secondOf(opened) + ". This concerns the data, not the world.")
                        : List.of("It began at " + secondOf(opened) + " and ended at " + secondOf(closed) + "."),
                "?dataset=" + encoded(dataSet.id()),
                data);
    }

    private Notice notice(
            String key, String type, String title, List<String> lines, String page, Map<String, Object> data) {
        boolean drill = dataSet.kind() != DataSet.Kind.LIVE;
        data.put("dataset", dataSet.id());
        data.put("drill", drill);
        if (dataSet.synthetic()) {
            data.put("synthetic", true);
        }
        return new Notice(
                "msg_" + Digests.shortId(salt, dataSet.id()) + Digests.shortId(key),
                type,
                secondOf(now.toEpochMilli()),
                (drill ? "[Drill] " : "") + title,
                lines,
                page,
                data);
    }

    /** The alerts that a message tells of. */
    public static List<Episode.Member> strongestOfEachSignal(Episode episode) {
        var bySignal = new LinkedHashMap<String, Episode.Member>();
        episode.strongestFirst()
                .forEach(member -> bySignal.putIfAbsent(member.alert().signal(), member));
        return List.copyOf(bySignal.values());
    }

    /** Regions come before countries, as most who follow a place follow a region. */
    private static List<String> placeLines(Episode episode, List<Where> where) {
        List<Where> others = episode.alarmingPlaces().stream()
                .filter(place -> !where.contains(place))
                .sorted(Comparator.comparing(place -> Gazetteer.isCountry(place.code())))
                .toList();
        if (others.isEmpty()) {
            return List.of();
        }
        int more = others.size() - MOST_PLACES;
        return List.of("Also above the expected range: "
                + Where.inWords(others.stream().limit(MOST_PLACES).toList())
                + (more > 0 ? ", and " + more + " more." : "."));
    }

    /** Goes before the title, which a phone may cut short. Empty where it would say nothing. */
    private static String headlineOf(EpisodeChange change) {
        Assessment assessment = change.episode().assessment();
        if (change.kind() == EpisodeChange.Kind.CLOSED || change.kind() == EpisodeChange.Kind.WITHDRAWN) {
            return "";
        }
        if (assessment.kind() != EpisodeKind.UNCLEAR) {
            return assessment.kind().label() + ", " + assessment.severity().id() + " severity. ";
        }
        return assessment.severity() == Severity.LOW
                ? ""
                : assessment.severity().label() + " severity. ";
    }

    private static String lineOf(Episode.Member member, Episode episode, @Nullable Base base) {
        String topic = member.version().topic();
        Slice slice = member.slice();
        String where = !topic.equals(episode.topic())
                ? " in " + PlainNames.ofSeries(topic, slice, episode.places())
                : slice.equals(Slice.ALL) ? "" : " in " + PlainNames.ofSlice(slice, episode.places());
        String basis = base == null ? "" : base.inWords(member.alert().signal());
        return PlainNames.ofSignal(member.alert().signal()) + where + " "
                + PlainNames.ofTime(member.alert().bucket(), member.version().calendar()) + ": "
                + Peak.of(member).figures() + "." + (basis.isEmpty() ? "" : " Base: " + basis + ".");
    }

    private static String secondOf(long time) {
        return Instant.ofEpochMilli(time).truncatedTo(ChronoUnit.SECONDS).toString();
    }

    private static String lowerCase(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8);
    }
}
