package org.tidewatch.web.report;

import static java.util.stream.Collectors.toMap;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.tidewatch.core.alert.Alert.Unit;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.alert.Where;
import org.tidewatch.core.report.Disclosure;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Task;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.AlertStore;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.sink.correction.Corrections;
import org.tidewatch.sink.notes.BulletinTexts;
import org.tidewatch.sink.notes.Triage;
import org.tidewatch.sink.series.StoredRow;
import org.tidewatch.web.catalog.NamedSeries;
import org.tidewatch.web.http.Caller;
import org.tidewatch.web.http.Parameters;

/** {@code GET /bulletin}. It has no days, languages or parts of a sum, whose differences would be small counts. */
record BulletinEndpoint(SeriesStore store, AlertStore alertStore, BulletinTexts texts, Corrections corrections)
        implements Handler {
    private static final int MOST_EPISODES = 50;

    @Override
    public void handle(Context context) {
        var parameters = new Parameters(context, "dataset", "topic", "source", "week");
        var series = NamedSeries.of(parameters, store);
        if (series.isPartOfSum()) {
            throw new BadRequestResponse(
                    "There is no bulletin for '" + series.slice().source()
                            + "' alone: subtracting it from that of all sources could reveal small counts.");
        }
        Span days = series.stored().days();
        Map<LocalDate, StoredRow> weeks = days == null ? Map.of() : byDate(series, Grain.WEEK, days);
        List<LocalDate> available = weeks.entrySet().stream()
                .filter(week -> week.getValue().row().stage() != Stage.OPEN)
                .map(Map.Entry::getKey)
                .sorted(Comparator.reverseOrder())
                .toList();
        Optional<LocalDate> monday =
                parameters.date("week").map(day -> day.with(DayOfWeek.MONDAY)).or(() -> usualWeek(available, weeks));
        if (monday.isPresent() && !available.contains(monday.get())) {
            throw new BadRequestResponse("The week of " + monday.get() + " is not over, or was not collected.");
        }
        context.json(new Bulletin(
                series.topic(),
                series.slice().source(),
                available,
                // The team wrote these, and they may name a person.
                Caller.find(context).isPresent() ? texts.of(series.dataSetId()) : new BulletinTexts.Text("", ""),
                Disclosure.LEAST,
                Disclosure.ROUNDING,
                monday.map(start -> issue(series, weeks, start)).orElse(null)));
    }

    /** The newest, unless it is the stub that an archive ends with. */
    private static Optional<LocalDate> usualWeek(List<LocalDate> available, Map<LocalDate, StoredRow> weeks) {
        return available.stream().findFirst().map(newest -> {
            StoredRow row = weeks.get(newest);
            boolean stub = row != null && row.row().coverage() < 0.5 && available.size() > 1;
            return stub ? available.get(1) : newest;
        });
    }

    private Bulletin.Issue issue(NamedSeries series, Map<LocalDate, StoredRow> weeks, LocalDate monday) {
        StoredRow own = Optional.ofNullable(weeks.get(monday)).orElseThrow();
        var span = new Span(own.row().bucket().start(), own.row().bucket().end());
        var trend = new Trend(weeks, monday, corrections.of(series.dataSetId(), series.topic(), series.slice()));
        List<Bulletin.Week> figures = trend.weeks();
        return new Bulletin.Issue(
                DateTimeFormatter.ISO_WEEK_DATE.format(monday).replaceFirst("-1$", ""),
                own.row().stage() == Stage.SEALED,
                own.version().query(),
                own.version().model(),
                store.baselines().methodOf(series.dataSetId()),
                judgedDays(series, own, span),
                coverage(series, monday, span),
                figures,
                trend.comparisons(),
                episodes(series, span, figures.get(figures.size() - 1)));
    }

    private int judgedDays(NamedSeries series, StoredRow week, Span span) {
        return store.baselines()
                .bands(series.dataSetId(), series.topic(), series.slice(), Measures.POSTS, Unit.POSTS, Grain.DAY, span)
                .getOrDefault(week.version().id(), List.of())
                .size();
    }

    private List<Bulletin.Day> coverage(NamedSeries series, LocalDate monday, Span span) {
        Map<LocalDate, StoredRow> days = byDate(series, Grain.DAY, span);
        return monday.datesUntil(monday.plusWeeks(1))
                .map(date -> new Bulletin.Day(
                        date,
                        Optional.ofNullable(days.get(date))
                                .map(day -> day.row().coverage())
                                .orElse(0.0)))
                .toList();
    }

    /** An alert says that a count was not tiny, so one in a withheld signal is left out. */
    private List<Bulletin.Period> episodes(NamedSeries series, Span span, Bulletin.Week week) {
        Calendar calendar = series.stored().calendar();
        Map<String, Triage.Standing> standings = alertStore.triage().standings(series.dataSetId());
        var standing = EnumSet.of(Episode.State.OPEN, Episode.State.CLOSED);
        return alertStore
                .episodes()
                .latest(series.dataSetId(), List.of(series.topic()), standing, span, MOST_EPISODES)
                .stream()
                .flatMap(episode -> {
                    List<Where> where = episode.where();
                    List<Episode.Member> alerts = episode.alerts().stream()
                            .filter(member -> member.version().topic().equals(series.topic()))
                            .filter(member -> (member.slice().placed()
                                            ? member.slice().undivided().equals(series.slice())
                                                    && where.contains(Where.of(member.slice(), episode.places()))
                                            : member.slice().equals(series.slice()))
                                    && span.within(member.alert().bucket()).length() > 0
                                    && isShown(week, member.alert().signal()))
                            .toList();
                    List<LocalDate> dates = alerts.stream()
                            .map(member ->
                                    calendar.dateOf(member.alert().bucket().start()))
                            .toList();
                    return alerts.isEmpty()
                            ? Stream.empty()
                            : Stream.of(new Bulletin.Period(
                                    dates.get(0),
                                    dates.get(dates.size() - 1),
                                    alerts.stream()
                                            .map(member -> member.alert().signal())
                                            .distinct()
                                            .toList(),
                                    !where.isEmpty(),
                                    episode.signals().stream().anyMatch(BulletinEndpoint::isAboutSuicide)
                                            ? List.of()
                                            : where,
                                    standings
                                            .getOrDefault(episode.id(), Triage.Standing.UNTOUCHED)
                                            .verdict()));
                })
                .sorted(Comparator.comparing(Bulletin.Period::from))
                .toList();
    }

    private static boolean isAboutSuicide(String signal) {
        return Stream.of(Task.SUICIDE, Task.REPORTING).anyMatch(task -> signal.startsWith(task.id() + "."));
    }

    private static boolean isShown(Bulletin.Week week, String signal) {
        Bulletin.Figure figure = week.signals().get(signal);
        return figure != null && figure.count() != null;
    }

    /** Of two rows that a change of zone has put on one date, the later. */
    private Map<LocalDate, StoredRow> byDate(NamedSeries series, Grain grain, Span span) {
        long from = series.stored().calendar().bucketOf(grain, span.from()).start();
        return series.line(store, grain, new Span(from, span.to())).stream()
                .collect(toMap(
                        row -> row.version()
                                .calendar()
                                .dateOf(row.row().bucket().start()),
                        row -> row,
                        (earlier, later) -> later));
    }
}
