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
import java.util.stream.IntStream;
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
import org.tidewatch.core.time.Calendar;

/**
 * Words the messages of one data set.
 *
 * @param salt keeps the ids of two installations apart, where they watch one topic and share a recipient
 * @param checklists the team's steps for each kind that has any
 */
public record Notices(
        DataSet dataSet, Calendar calendar, String salt, Map<EpisodeKind, List<String>> checklists, Instant now) {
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
            lines.add(kindOf(assessment) + ". " + assessment.evidence());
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
            if (change.backForReview()) {
                lines.add(
                        0,
                        "Your team had closed this as a false alarm. It has grown more serious, and is back for review.");
            }
        }
        boolean over = change.kind() == EpisodeChange.Kind.CLOSED || change.kind() == EpisodeChange.Kind.WITHDRAWN;
        if (!over) {
            lines.add(howSure(assessment.kind()));
            lines.addAll(whatToDo(assessment.kind()));
        }
        lines.add("Episode " + episode.id() + ", since "
                + episode.version().calendar().dateOf(episode.opened()) + ", in the data set " + dataSet.name() + ".");
        Map<String, Object> data = factsOf(episode);
        data.put("sequence", change.number());
        data.put("merged", change.merged());
        data.put("back_for_review", change.backForReview());
        data.put(
                "peaks",
                strongest.stream().map(member -> BasedPeak.of(member, bases)).toList());
        return notice(
                episode.id() + " " + change.number() + " " + change.kind(),
                "episode." + lowerCase(change.kind()),
                (over ? "" : headlineOf(assessment)) + title,
                lines,
                alertsPage() + "&episode=" + episode.id(),
                data);
    }

    Map<String, Object> factsOf(Episode episode) {
        Assessment assessment = episode.assessment();
        var data = new LinkedHashMap<String, Object>();
        data.put("episode", episode.id());
        data.put("state", lowerCase(episode.state()));
        data.put("topic", episode.topic());
        data.put("topics", episode.topics());
        data.put("kind", assessment.kind().id());
        data.put("evidence", assessment.evidence());
        data.put("severity", assessment.severity().id());
        data.put("severity_reason", assessment.reason());
        data.put("provisional", episode.provisional());
        data.put("checklist", stepsFor(assessment.kind()));
        data.put("opened", Instant.ofEpochMilli(episode.opened()).toString());
        data.put("where", episode.where());
        data.put("places", episode.alarmingPlaces());
        return data;
    }

    List<String> stepsFor(EpisodeKind kind) {
        return checklists.getOrDefault(kind, List.of());
    }

    String alertsPage() {
        return "?page=alerts&dataset=" + encoded(dataSet.id());
    }

    static String kindOf(Assessment assessment) {
        return assessment.kind() == EpisodeKind.UNCLEAR
                ? "Cannot tell what it is about"
                : assessment.kind().label();
    }

    private static String howSure(EpisodeKind kind) {
        return "How sure: "
                + switch (kind) {
                    case DISTRESS, DEATH, CAMPAIGN ->
                        "the kind rests on a model’s reading, which can be wrong. The counts show what people post, not what they do.";
                    case SPREADING -> "it rests on copies and links. A much-quoted headline looks the same.";
                    case COORDINATED ->
                        "it rests on wording, timing and new accounts. An open campaign looks the same, so it proves no intent.";
                    case UNCLEAR ->
                        "the counts are above their forecast, which can also happen by chance. The cause is not known.";
                };
    }

    private List<String> whatToDo(EpisodeKind kind) {
        List<String> steps = stepsFor(kind);
        if (steps.isEmpty()) {
            return List.of("What to do: open the alert, read why it was raised, and close it as real or false."
                    + " Your team has no checklist for this kind.");
        }
        return Stream.concat(Stream.of("What to do, from your team’s checklist:"), numbered(steps).stream())
                .toList();
    }

    static List<String> numbered(List<String> steps) {
        return IntStream.range(0, steps.size())
                .mapToObj(i -> (i + 1) + ". " + steps.get(i))
                .toList();
    }

    /** {@code closed} is null while the alarm is open. */
    public Notice of(CollectionAlarm alarm, long opened, @Nullable Long closed) {
        String name = alarm.name();
        String since = PlainNames.ofMoment(opened, calendar);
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
                closed == null
                        ? "Collection alarm: " + alarm.inWords()
                        : "Collection alarm is over: " + alarm.inWords(),
                closed == null
                        ? List.of(alarm.cause(), "Since " + since + ". This concerns the data, not the world.")
                        : List.of("It began at " + since + " and ended at " + PlainNames.ofMoment(closed, calendar)
                                + "."),
                "?dataset=" + encoded(dataSet.id()),
                data);
    }

    Notice notice(String key, String type, String title, List<String> lines, String page, Map<String, Object> data) {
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
                dataSet.synthetic()
                        ? Stream.concat(Stream.of(SyntheticPosts.NOTICE), lines.stream())
                                .toList()
                        : lines,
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
    private static String headlineOf(Assessment assessment) {
        if (assessment.kind() != EpisodeKind.UNCLEAR) {
            return assessment.kind().label() + ", " + assessment.severity().id() + " severity. ";
        }
        return assessment.severity() == Severity.LOW
                ? ""
                : assessment.severity().label() + " severity. ";
    }

    static String lineOf(Episode.Member member, Episode episode, @Nullable Base base) {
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

    static String secondOf(long time) {
        return Instant.ofEpochMilli(time).truncatedTo(ChronoUnit.SECONDS).toString();
    }

    private static String lowerCase(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8);
    }
}
