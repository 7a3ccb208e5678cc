package org.tidewatch.web.themes;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.alert.Where;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.theme.FoundTheme;
import org.tidewatch.core.theme.ThemeMix;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.sink.themes.StoredTheme;
import org.tidewatch.sink.themes.ThemeTable;
import org.tidewatch.web.http.DateRange;
import org.tidewatch.web.http.Parameters;
import org.tidewatch.web.http.Times;

/** Reads themes. */
record ThemesEndpoint(DataSets dataSets, ThemeTable themes) {
    private static final int MOST_EMERGING = 500;
    private static final int DAYS_OF_EMERGING = 7;

    /** A theme's course is shown for so many days before and after the one that is asked for. */
    private static final int DAYS_AROUND = 28;

    record Listing(
            String dataset,
            boolean synthetic,
            String zone,
            String topic,
            @Nullable LocalDate first,
            @Nullable LocalDate last,
            ThemeView.@Nullable Period period,
            List<ThemeView.Period> hours,
            List<ThemeView> themes) {}

    record Emerging(
            String dataset,
            boolean synthetic,
            @Nullable LocalDate from,
            @Nullable LocalDate to,
            boolean judged,
            boolean truncated,
            List<ThemeView> themes) {}

    record Detail(
            String dataset,
            boolean synthetic,
            String zone,
            ThemeView.Period period,
            ThemeView theme,
            Map<String, String> placeNames,
            List<Point> days,
            List<Point> hours) {}

    /** Its figures are null where it was no theme, which does not mean that nobody wrote of it. */
    record Point(
            LocalDate date,
            String start,
            long total,
            @Nullable Long posts,
            @Nullable Long authors,
            @Nullable Double expectedAuthors,
            boolean emerging) {}

    /** The theme that a request names, on one day. */
    record NamedTheme(StoredDataSet stored, StoredTheme found) {}

    void list(Context context) {
        var parameters = new Parameters(context, "dataset", "topic", "date", "hour");
        StoredDataSet stored = parameters.dataSet(dataSets);
        String id = stored.dataSet().id();
        String topic = topicIn(parameters, stored);
        Calendar calendar = stored.calendar();
        List<LocalDate> ends = themes.firstAndLastDay(id, topic);
        Optional<Long> hour = hourIn(parameters);
        Optional<LocalDate> date = hour.map(calendar::dateOf)
                .or(() -> parameters.date("date"))
                .or(() -> ends.stream().skip(1).findFirst());
        Function<Grain, List<StoredTheme.Period>> periods = grain -> date.map(
                        day -> themes.periods(id, topic, grain, new DateRange(day, day).span(calendar, Grain.DAY)))
                .orElse(List.of());
        List<StoredTheme.Period> hours = periods.apply(Grain.HOUR);
        Optional<StoredTheme.Period> period = hour.isEmpty()
                ? periods.apply(Grain.DAY).stream().findFirst()
                : hours.stream()
                        .filter(one -> one.bucket().start() <= hour.get()
                                && hour.get() < one.bucket().end())
                        .findFirst();
        context.json(new Listing(
                id,
                stored.synthetic(),
                stored.zone(),
                topic,
                ends.isEmpty() ? null : ends.get(0),
                ends.isEmpty() ? null : ends.get(1),
                period.map(found -> ThemeView.Period.of(found, calendar)).orElse(null),
                hours.stream().map(one -> ThemeView.Period.of(one, calendar)).toList(),
                period.stream()
                        .flatMap(found -> themes.in(id, found).stream())
                        .map(ThemeView::of)
                        .toList()));
    }

    void emerging(Context context) {
        var parameters = new Parameters(context, "dataset", "topic", "from", "to");
        StoredDataSet stored = parameters.dataSet(dataSets);
        String id = stored.dataSet().id();
        List<String> topics =
                parameters.choice("topic", stored.topics()).map(List::of).orElse(stored.topics());
        Optional<LocalDate> to = parameters.to().or(() -> DateRange.of(stored).map(DateRange::to));
        if (to.isEmpty()) {
            context.json(new Emerging(id, stored.synthetic(), null, null, false, false, List.of()));
            return;
        }
        var range = new DateRange(parameters.from().orElse(to.get().minusDays(DAYS_OF_EMERGING - 1)), to.get());
        Span span = range.span(stored.calendar(), Grain.DAY);
        List<StoredTheme> found = themes.emerging(id, span).stream()
                .filter(one -> !one.muted() && topics.contains(one.period().topic()))
                .sorted(Comparator.comparing((StoredTheme one) -> one.period().date(), Comparator.reverseOrder())
                        .thenComparing(one -> one.theme().mix().concern())
                        .thenComparingDouble(one -> -one.theme().strength()))
                .toList();
        context.json(new Emerging(
                id,
                stored.synthetic(),
                range.from(),
                range.to(),
                topics.stream()
                        .flatMap(topic -> themes.periods(id, topic, Grain.DAY, span).stream())
                        .anyMatch(StoredTheme.Period::judged),
                found.size() > MOST_EMERGING,
                found.stream().limit(MOST_EMERGING).map(ThemeView::of).toList()));
    }

    void detail(Context context) {
        NamedTheme named = find(context);
        StoredDataSet stored = named.stored();
        StoredTheme found = named.found();
        LocalDate date = found.period().date();
        List<SeriesVersion> versions = stored.versionsOf(found.period().topic());
        PlaceSettings places = dataSets.placesOf(stored.dataSet().id(), versions.get(versions.size() - 1));
        context.json(new Detail(
                stored.dataSet().id(),
                stored.synthetic(),
                stored.zone(),
                ThemeView.Period.of(found.period(), stored.calendar()),
                ThemeView.of(found),
                found.theme().mix().places().stream()
                        .collect(Collectors.toMap(ThemeMix.Share::name, place -> Where.nameOf(place.name(), places))),
                courseOf(named, Grain.DAY, new DateRange(date.minusDays(DAYS_AROUND), date.plusDays(DAYS_AROUND))),
                courseOf(named, Grain.HOUR, new DateRange(date, date))));
    }

    /** With no date, on the last day that has it. */
    NamedTheme find(Context context) {
        var parameters = new Parameters(context, "dataset", "topic", "date");
        StoredDataSet stored = parameters.dataSet(dataSets);
        String topic = topicIn(parameters, stored);
        Optional<LocalDate> date = parameters.date("date");
        Span span = date.map(day -> new DateRange(day, day))
                .orElse(DateRange.ALWAYS)
                .span(stored.calendar(), Grain.DAY);
        List<StoredTheme> course = themes.course(stored.dataSet().id(), topic, idIn(context), Grain.DAY, span);
        if (course.isEmpty()) {
            throw new NotFoundResponse("The topic '%s' has no theme '%s'%s. /api/v1/themes lists them."
                    .formatted(
                            topic, idIn(context), date.map(day -> " on " + day).orElse("")));
        }
        return new NamedTheme(stored, course.get(course.size() - 1));
    }

    static String idIn(Context context) {
        String id = context.pathParam("id");
        if (!id.matches(FoundTheme.ID)) {
            throw new NotFoundResponse("There is no theme '" + id + "'. /api/v1/themes lists them.");
        }
        return id;
    }

    private List<Point> courseOf(NamedTheme named, Grain grain, DateRange days) {
        String id = named.stored().dataSet().id();
        String topic = named.found().period().topic();
        Calendar calendar = named.stored().calendar();
        Span span = days.span(calendar, Grain.DAY);
        var byBucket = themes.course(id, topic, named.found().theme().id(), grain, span).stream()
                .collect(Collectors.toMap(one -> one.period().bucket(), StoredTheme::theme));
        return themes.periods(id, topic, grain, span).stream()
                .map(period -> {
                    Optional<FoundTheme> theme = Optional.ofNullable(byBucket.get(period.bucket()));
                    return new Point(
                            period.date(),
                            Times.local(period.bucket().start(), calendar),
                            period.posts(),
                            theme.map(FoundTheme::posts).orElse(null),
                            theme.map(FoundTheme::authors).orElse(null),
                            theme.map(FoundTheme::expectedAuthors).orElse(null),
                            theme.filter(FoundTheme::emerging).isPresent());
                })
                .toList();
    }

    private static String topicIn(Parameters parameters, StoredDataSet stored) {
        return parameters.choice("topic", stored.topics()).orElse(SeriesVersion.ALL_TOPIC);
    }

    private static Optional<Long> hourIn(Parameters parameters) {
        return parameters.single("hour").map(text -> {
            try {
                OffsetDateTime time = OffsetDateTime.parse(text);
                if (DateRange.ALWAYS.nearest(time.toLocalDate()).equals(time.toLocalDate())
                        && parameters.date("date").isEmpty()) {
                    return time.toInstant().toEpochMilli();
                }
            } catch (DateTimeParseException expected) {
                // Refused below.
            }
            throw new BadRequestResponse(
                    "'hour' must be a time with its offset, such as 2021-01-06T14:00:00Z, and does not go with 'date'.");
        });
    }
}
