package org.tidewatch.web.data;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Setting;
import org.tidewatch.core.SettingFault;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.time.Period;
import org.tidewatch.core.topic.TopicName;
import org.tidewatch.core.work.ReplayChoices;
import org.tidewatch.core.work.ScoringChoices;
import org.tidewatch.sink.categories.Categories;
import org.tidewatch.web.http.JsonBody;
import org.tidewatch.web.topics.QueryText;

/** What a request says about a replay. No field is a path on the server. */
record ReplayForm(
        List<String> uploads,
        @Nullable String name,
        @Nullable List<Topic> topics,
        @Nullable String zone,
        @Nullable Map<String, String> columns,
        @Nullable String dateOrder,
        @Nullable String inputZone,
        @Nullable String encoding,
        @Nullable String home,
        @Nullable LocalDate from,
        @Nullable LocalDate to,
        @Nullable Boolean covered,
        @Nullable Boolean scoring,
        @Nullable List<String> signals,
        @Nullable Integer sampleDays) {

    private static final int MOST_BYTES = 256 * 1024;
    private static final int USUAL_SAMPLE_DAYS = 7;

    record Topic(String name, String query) {}

    static ReplayForm of(Context context) {
        return JsonBody.read(context, ReplayForm.class, MOST_BYTES);
    }

    ReplayChoices choices(@Nullable PlaceSettings places) {
        var reading = new ReplayChoices.Reading(
                Objects.requireNonNullElse(columns, Map.of()),
                dateOrder,
                inputZone == null ? null : known("input-zone", inputZone, ZoneId::of, "Europe/Vienna"),
                encoding == null ? null : known("encoding", encoding, Charset::forName, "windows-1252"));
        ZoneId days = known("zone", Objects.requireNonNullElse(zone, "UTC"), ZoneId::of, "Europe/Vienna");
        return new ReplayChoices(
                queries(places),
                days,
                period(),
                Boolean.TRUE.equals(covered),
                reading,
                null,
                Method.ADAPTIVE,
                SpikeDetector.DEFAULT_FALSE_ALARMS,
                home == null || places == null ? places : known("home", home, places::withHome, "AT"),
                null);
    }

    /** The server's, with the team's signals that the form names. Null to score nothing. */
    @Nullable
    ScoringChoices scoringFrom(ScoringChoices usual, Categories categories) {
        List<String> names = Objects.requireNonNullElse(signals, List.of());
        if (Boolean.FALSE.equals(scoring)) {
            if (!names.isEmpty()) {
                throw new BadRequestResponse("Your own signals are counted only if the posts are scored.");
            }
            return null;
        }
        return usual.withSignals(names.stream()
                .distinct()
                .map(name -> categories
                        .fileOf(name)
                        .orElseThrow(() -> new BadRequestResponse(
                                "No signal named '" + name + "' has been made. It may be deleted or changed.")))
                .toList());
    }

    int daysOfSample() {
        return Objects.requireNonNullElse(sampleDays, USUAL_SAMPLE_DAYS);
    }

    private Period period() {
        if (Stream.of(from, to).filter(Objects::nonNull).anyMatch(day -> day.getYear() < 1 || day.getYear() > 9999)) {
            throw new BadRequestResponse("A year must be from 1 to 9999.");
        }
        if (from != null && to != null && from.isAfter(to)) {
            throw new BadRequestResponse(new Setting("from") + " is after " + new Setting("to") + ".");
        }
        return new Period(from, to);
    }

    private Map<String, String> queries(@Nullable PlaceSettings places) {
        var queries = new TreeMap<String, String>();
        for (Topic topic : Objects.requireNonNullElse(topics, List.<Topic>of())) {
            TopicName.problemWith(topic.name()).ifPresent(problem -> {
                throw wrong(topic, problem);
            });
            QueryText.faultAmong(topic.query(), places).ifPresent(fault -> {
                throw wrong(topic, "at character %s of the query, %s".formatted(fault.start() + 1, fault.reason()));
            });
            if (queries.put(topic.name(), topic.query().strip()) != null) {
                throw wrong(topic, "another topic has this name");
            }
        }
        return queries;
    }

    private static BadRequestResponse wrong(Topic topic, String cause) {
        return new BadRequestResponse("Topic “" + topic.name() + "”: " + cause + ".");
    }

    private static <T> T known(String settingName, String given, Function<String, T> lookUp, String example) {
        try {
            return lookUp.apply(given);
        } catch (DateTimeException | TidewatchException | IllegalArgumentException e) {
            var setting = new Setting(settingName);
            throw new SettingFault(
                    setting, "%s is '%s', which is not known. An example is %s.".formatted(setting, given, example));
        }
    }
}
