package org.tidewatch.app.cli.research.association;

import static java.util.Objects.requireNonNullElse;

import java.time.LocalDate;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.options.PeriodOptions;
import org.tidewatch.core.time.Period;
import org.tidewatch.research.association.AssociationRequest;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The model that {@code associate} fits. */
final class QuestionOptions {
    private static final Pattern LAGS = Pattern.compile("(-?\\d{1,3})(?:(?:\\.\\.|-)(-?\\d{1,3}))?");
    private static final Pattern ORDERS = Pattern.compile("(\\d),(\\d)(?:,(\\d))?");

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--lags",
            paramLabel = "LIST",
            description =
                    "How many of the outcome's periods the signal comes earlier, such as 0..3 or 0,1,7. A negative lag takes a later signal. Default: 0.")
    private @Nullable String lags;

    @Option(
            names = "--per",
            paramLabel = "RISE",
            description =
                    "The rise of the signal for which effects are given; for a share, in percentage points. Default: its standard deviation.")
    private @Nullable Double per;

    @Option(
            names = "--event",
            paramLabel = "DATE",
            converter = PeriodOptions.Day.class,
            description = "The first day of a lasting change in level and slope.")
    private @Nullable LocalDate event;

    @Option(
            names = "--event-end",
            paramLabel = "DATE",
            converter = PeriodOptions.Day.class,
            description = "Makes it a passing change in level, with this last day.")
    private @Nullable LocalDate eventEnd;

    @Option(
            names = "--dated",
            paramLabel = "start|end",
            description =
                    "For an outcome that is not daily, whether a date is the first or the last day of its period.")
    private AssociationRequest.@Nullable Dated dated;

    @Option(
            names = "--weekly",
            description = "Pools a daily outcome into ISO weeks, as a mean a day. Only whole weeks count.")
    private boolean weekly;

    @Option(names = "--log", description = "Models the outcome's logarithm, and gives effects in percent.")
    private boolean log;

    @Option(
            names = "--counts",
            description =
                    "Fits a negative-binomial model, which suits small counts with zeros, and gives effects in percent.")
    private boolean counts;

    @Option(
            names = "--holidays",
            paramLabel = "PLACE",
            description = "Allows for the public holidays of a country or region, such as AT or DE-BY.")
    private @Nullable String holidays;

    @Option(
            names = "--season",
            paramLabel = "WAVES",
            description = "How many yearly waves to allow for. Default: 0 to 3, by the length of the series.")
    private @Nullable Integer season;

    @Option(names = "--no-trend", description = "Leaves out the linear trend.")
    private boolean noTrend;

    @Option(names = "--no-weekday", description = "Leaves out the weekdays of a daily outcome.")
    private boolean noWeekday;

    @Option(
            names = "--arma",
            paramLabel = "P,Q[,WEEKLY]",
            description =
                    "Fits this one model of the errors by maximum likelihood, with no drift, as statsmodels and R do. Its intervals are often too narrow. At most 7,3,2.")
    private @Nullable String arma;

    AssociationRequest question(boolean withSignal, Period dates) {
        require(withSignal || event != null, "Name a signal's file and an outcome's, or one file and --event");
        require(withSignal || (lags == null && per == null), "--lags and --per need a signal's file and an outcome's");
        require(eventEnd == null || event != null, "--event-end needs an --event on or before it");
        return new AssociationRequest(
                lags == null ? List.of(0) : lagsIn(lags),
                per,
                event == null ? null : new AssociationRequest.Event(event, eventEnd),
                dates,
                dated,
                weekly,
                log,
                counts,
                !noTrend,
                !noWeekday,
                holidays,
                season,
                arma == null ? null : ordersIn(arma));
    }

    private List<Integer> lagsIn(String list) {
        var all = new TreeSet<Integer>();
        for (String part : list.split(",", -1)) {
            Matcher range = LAGS.matcher(part.strip());
            require(range.matches(), "--lags takes numbers and ranges, such as 0..3 or 0,1,7");
            int first = Integer.parseInt(range.group(1));
            int last = Integer.parseInt(requireNonNullElse(range.group(2), range.group(1)));
            require(first <= last, "A range of --lags must rise, as 0..3 does");
            IntStream.rangeClosed(first, last).forEach(all::add);
        }

        return List.copyOf(all);
    }

    private AssociationRequest.Arma ordersIn(String text) {
        Matcher orders = ORDERS.matcher(text);
        require(orders.matches(), "--arma takes two or three orders, such as 1,1, and at most 7,3,2");
        return new AssociationRequest.Arma(
                Integer.parseInt(orders.group(1)),
                Integer.parseInt(orders.group(2)),
                Integer.parseInt(requireNonNullElse(orders.group(3), "0")));
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new ParameterException(command.commandLine(), otherwise);
        }
    }
}
