package org.tidewatch.research.association;

import static java.util.Objects.requireNonNullElse;
import static org.tidewatch.research.ResearchSettings.COUNTS;
import static org.tidewatch.research.ResearchSettings.EVENT;
import static org.tidewatch.research.ResearchSettings.LOG;
import static org.tidewatch.research.ResearchSettings.SEASON;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.table.DatedSeries;
import org.tidewatch.research.association.Alignment.Row;
import org.tidewatch.research.association.AssociationRequest.Event;

/** The columns that a question calls for. Those that are only allowed for come first, so that a clash names the later. */
final class Terms {
    static final String LEVEL = "level change";
    static final String HOLIDAY = "public holiday";
    static final String SLOPE = "slope change";

    private static final Set<String> RESERVED = Set.of("constant", LEVEL, SLOPE);
    private static final double YEAR = 365.25;
    private static final int FEWEST_SPARE = 15;
    private static final int FEWEST_BEFORE = 10;
    private static final int FEWEST_AFTER = 4;

    private final Alignment aligned;
    private final AssociationRequest question;
    private final Map<String, double[]> columns = new LinkedHashMap<>();
    private final List<String> allowedFor = new ArrayList<>();

    Terms(Alignment aligned, AssociationRequest question) {
        this.aligned = aligned;
        this.question = question;
        requireRows(FEWEST_SPARE);
        if (question.trend()) {
            add("trend", row -> row.span().middle() / YEAR);
            allowedFor.add("a linear trend");
        }
        if (question.weekdays() && aligned.timeline().isDaily()) {
            aligned.rows().stream()
                    .map(row -> row.date().getDayOfWeek())
                    .distinct()
                    .sorted()
                    .skip(1)
                    .forEach(day -> add(
                            day.name().toLowerCase(Locale.ROOT),
                            row -> row.date().getDayOfWeek() == day ? 1 : 0));
            allowedFor.add("the weekday");
        }
        addSeason(requireNonNullElse(question.harmonics(), usualHarmonics()));
        if (question.holidays() != null) {
            addHolidays(question.holidays());
        }
        for (int i = 0; i < aligned.covariates().size(); i++) {
            int at = i;
            DatedSeries covariate = aligned.covariates().get(i);
            addVarying(
                    covariate.name(), covariate, row -> row.covariates().get(at).value());
            allowedFor.add(covariate.name());
        }
        if (question.event() != null) {
            addEvent(question.event());
        }
        for (int i = 0; i < aligned.signals().size(); i++) {
            addSignal(i);
        }
        requireRows(columns.size() + 1 + FEWEST_SPARE);
    }

    static String lag(int lag) {
        return "lag " + lag;
    }

    /** A term of a signal, such as "lag 1". It bears the signal's name if there are several. */
    String ofSignal(int number, String term) {
        return aligned.signals().size() == 1
                ? term
                : aligned.signals().get(number).name() + ", " + term;
    }

    Design design() {
        return new Design(columns, aligned.column(this::outcomeOf), aligned.steps());
    }

    NegativeBinomial ofCounts() {
        double[] counts = aligned.column(this::countOf);
        if (StatUtils.sum(counts) == 0) {
            throw new TidewatchException(
                    aligned.outcome().name() + " is 0 in every period, so there is nothing to estimate");
        }
        columns.forEach((term, column) -> {
            if (IntStream.range(0, counts.length).allMatch(row -> column[row] == 0 || counts[row] == 0)) {
                throw new TidewatchException(
                        "%s is 0 wherever the term '%s' applies, and %s cannot give that as a percentage. Leave those dates out, or the term"
                                .formatted(aligned.outcome().name(), term, COUNTS));
            }
        });
        return new NegativeBinomial(
                columns, counts, aligned.column(row -> row.outcome().base()), aligned.steps());
    }

    List<String> allowedFor() {
        return allowedFor;
    }

    /** A term's value in a row; zero for a term that the model lacks. */
    double valueOf(String term, int row) {
        double[] column = columns.get(term);
        return column == null ? 0 : column[row];
    }

    private double outcomeOf(Row row) {
        double value = row.outcome().value();
        if (question.log() && value <= 0) {
            throw new TidewatchException((LOG + " needs values above zero, and %s is %s on %s"
                            + (value == 0 ? ". For counts, use " + COUNTS : ""))
                    .formatted(aligned.outcome().name(), NumberText.shown(value), row.date()));
        }
        return question.log() ? Math.log(value) : value;
    }

    private double countOf(Row row) {
        double count = row.outcome().amount();
        if (count < 0 || count != Math.rint(count) || aligned.outcome().isPercentWithNoTotal()) {
            throw new TidewatchException((COUNTS + " needs counts, and %s is %s%s on %s")
                    .formatted(
                            aligned.outcome().name(),
                            NumberText.shown(count),
                            aligned.outcome().isPercentWithNoTotal() ? "%" : "",
                            row.date()));
        }
        return count;
    }

    private void addSignal(int number) {
        for (int i = 0; i < question.lags().size(); i++) {
            int at = i;
            addVarying(
                    ofSignal(number, lag(question.lags().get(i))),
                    aligned.signals().get(number),
                    row -> row.signals().get(number).get(at).value());
        }
    }

    private void addVarying(String term, DatedSeries series, ToDoubleFunction<Row> value) {
        if (columns.containsKey(term) || RESERVED.contains(term)) {
            throw new TidewatchException(
                    "The model would have two terms named '%s'; give each series once, under a name of its own"
                            .formatted(term));
        }
        double[] column = aligned.column(value);
        if (StatUtils.min(column) == StatUtils.max(column)) {
            throw new TidewatchException("%s is %s in every %s that can be used, so its effect cannot be estimated"
                    .formatted(
                            series.name(),
                            NumberText.shown(column[0]),
                            aligned.timeline().periodName()));
        }
        columns.put(term, column);
    }

    /** A longer period takes the share of its days that are holidays. */
    private void addHolidays(String place) {
        List<Row> rows = aligned.rows();
        Set<LocalDate> days = PublicHolidays.in(
                place,
                rows.get(0).span().first(),
                rows.get(rows.size() - 1).span().last());
        double[] column = aligned.column(row ->
                meanOverDays(row, day -> days.contains(LocalDate.ofEpochDay((long) day)) ? 1 : 0));
        if (StatUtils.sum(column) == 0) {
            allowedFor.add("no public holiday, as these dates have none");
        } else {
            columns.put(HOLIDAY, column);
            allowedFor.add("the public holidays of " + place.toUpperCase(Locale.ROOT));
        }
    }

    /** Over a few months a wave is much like the trend, and a short series cannot tell a wave's finer shape from drift. */
    private int usualHarmonics() {
        List<Row> rows = aligned.rows();
        double years =
                (rows.get(rows.size() - 1).span().middle() - rows.get(0).span().middle()) / YEAR;
        int wanted = years < 0.4 ? 0 : years < 0.9 ? 1 : years < 1.9 ? 2 : 3;
        return Math.min(wanted, Math.min(mostHarmonics(), rows.size() / 16));
    }

    /** A wave needs more than two values. */
    private int mostHarmonics() {
        return (int) (YEAR / aligned.timeline().daysInPeriod() / 2.1);
    }

    private void addSeason(int harmonics) {
        if (harmonics > mostHarmonics()) {
            throw new TidewatchException(("With a value every %s, " + SEASON + " can be at most %d")
                    .formatted(aligned.timeline().periodName(), mostHarmonics()));
        }
        for (int wave = 1; wave <= harmonics; wave++) {
            double frequency = 2 * Math.PI * wave / YEAR;
            add("season sine " + wave, row -> Math.sin(frequency * row.span().middle()));
            add("season cosine " + wave, row -> Math.cos(frequency * row.span().middle()));
        }
        if (harmonics > 0) {
            allowedFor.add("the season (" + SEASON + " " + harmonics + ")");
        }
    }

    /** A period that the event cuts takes the mean of its days. */
    private void addEvent(Event event) {
        LocalDate last = requireNonNullElse(event.last(), LocalDate.MAX);
        long before = aligned.rows().stream()
                .filter(row -> row.span().last().isBefore(event.first()))
                .count();
        add(
                LEVEL,
                row -> meanOverDays(row, day -> day < event.first().toEpochDay() || day > last.toEpochDay() ? 0 : 1));
        long during = IntStream.range(0, aligned.rows().size())
                .filter(row -> valueOf(LEVEL, row) > 0)
                .count();
        int needed = event.last() == null ? FEWEST_AFTER : 1;
        if (before < FEWEST_BEFORE || during < needed) {
            throw new TidewatchException((EVENT + " %s has %d values before it and %d %s it; it needs %d and %d")
                    .formatted(
                            event.first(),
                            before,
                            during,
                            event.last() == null ? "after" : "during",
                            FEWEST_BEFORE,
                            needed));
        }
        if (event.last() == null) {
            double period = aligned.timeline().daysInPeriod();
            add(
                    SLOPE,
                    row -> meanOverDays(
                            row, day -> Math.max(0, day - event.first().toEpochDay()) / period));
        }
    }

    private static double meanOverDays(Row row, DoubleUnaryOperator ofDay) {
        double sum = 0;
        for (long day = row.span().first().toEpochDay();
                day <= row.span().last().toEpochDay();
                day++) {
            sum += ofDay.applyAsDouble((double) day);
        }
        return sum / row.span().days();
    }

    private void add(String term, ToDoubleFunction<Row> value) {
        columns.put(term, aligned.column(value));
    }

    private void requireRows(int fewest) {
        if (aligned.rows().size() < fewest) {
            throw new TidewatchException(
                    "Only %d %ss can be used, and this model needs at least %d; give longer series or fewer terms"
                            .formatted(aligned.rows().size(), aligned.timeline().periodName(), fewest));
        }
    }
}
