package org.tidewatch.app.cli.research.association;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.FileFormat;
import org.tidewatch.app.cli.io.Flags;
import org.tidewatch.app.cli.io.Notes;
import org.tidewatch.app.cli.io.OutputFile;
import org.tidewatch.app.cli.io.RejectLog;
import org.tidewatch.app.cli.io.TidyCsv;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.PeriodOptions;
import org.tidewatch.core.table.DatedSeries;
import org.tidewatch.ingest.Item.Reject;
import org.tidewatch.research.association.Association;
import org.tidewatch.research.association.AssociationPlot;
import org.tidewatch.research.association.AssociationRequest;
import org.tidewatch.research.association.Effect;
import org.tidewatch.research.association.Observation;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "associate",
        description = "Relates signals to an outside series, or measures a change around an event.")
public final class AssociateCommand implements Callable<Integer> {
    private static final List<String> EFFECTS =
            List.of("term", "effect", "low", "high", "unit", "p", "p_adjusted", "coefficient", "standard_error");
    private static final List<String> SERIES =
            List.of("date", "first_day", "last_day", "outcome", "signal", "without_event", "residual");
    private static final MathContext DIGITS = new MathContext(7);

    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "1..2",
            paramLabel = "FILE",
            description =
                    "The signal's table and then the outcome's, or with --event one alone. Each is the CSV of replay --out or export, or any delimited or xlsx table with a column of dates or with dates across.")
    private List<Path> files;

    @Mixin
    private SeriesOptions series;

    @Mixin
    private QuestionOptions model;

    @Mixin
    private PeriodOptions period;

    @Option(names = "--out", paramLabel = "FILE", description = "The effects as CSV. Default: standard output.")
    private @Nullable Path out;

    @Option(names = "--series-out", paramLabel = "FILE", description = "The aligned series and the residuals as CSV.")
    private @Nullable Path seriesOut;

    @Option(names = "--plot", paramLabel = "FILE", description = "The effects, series and residuals as an HTML page.")
    private @Nullable Path plot;

    @Mixin
    @SuppressWarnings("UnusedVariable") // Every command takes --data; this one keeps no state.
    private DataOption data;

    @Override
    public Integer call() {
        AssociationRequest question = model.question(files.size() == 2, period.period());
        OutputFile effectsFile = OutputFile.ifNamed("--out", out, FileFormat.CSV);
        OutputFile seriesFile = OutputFile.ifNamed("--series-out", seriesOut, FileFormat.CSV);
        OutputFile plotFile = OutputFile.ifNamed("--plot", plot, FileFormat.HTML);
        OutputFile.requireWritable(
                Stream.concat(files.stream(), series.files().stream()).toList(), effectsFile, seriesFile, plotFile);

        PrintWriter err = spec.commandLine().getErr();
        Association association = associate(question, err);
        association.sentences().forEach(err::println);
        association.notes().forEach(Notes.to(err));

        PrintWriter stdout = spec.commandLine().getOut();
        TidyCsv.write(
                effectsFile,
                stdout,
                EFFECTS,
                csv -> Stream.concat(association.effects().stream(), association.allowedFor().stream())
                        .forEach(effect -> write(effect, csv)));
        if (seriesFile != null) {
            TidyCsv.write(
                    seriesFile,
                    stdout,
                    Stream.concat(
                                    SERIES.stream(),
                                    association.signalNames().stream().skip(1).map("signal "::concat))
                            .toList(),
                    csv -> association.observations().forEach(seen -> write(seen, csv)));
        }
        if (plotFile != null) {
            plotFile.write(AssociationPlot.of(association).withNotes(Flags::in)::writeTo);
        }
        return ExitCode.OK;
    }

    private Association associate(AssociationRequest question, PrintWriter err) {
        var log = new RejectLog(err);
        // A table is read once for each of its series.
        Consumer<Reject> rejects = once(log);
        Consumer<String> notes = once(Notes.to(err));
        List<DatedSeries> signals = files.size() == 1 ? List.of() : series.signals(files.get(0), rejects, notes);
        DatedSeries outcome = files.size() == 1
                ? series.only(files.get(0), rejects, notes)
                : series.outcome(files.get(1), rejects, notes);
        List<DatedSeries> covariates = series.covariates(files.get(files.size() - 1), rejects, notes);
        if (log.count() > 0) {
            notes.accept("Values that could not be read, and count as missing: " + log.count());
        }
        return Association.run(question, signals, covariates, outcome);
    }

    private static <T> Consumer<T> once(Consumer<T> action) {
        var seen = new HashSet<T>();
        return item -> {
            if (seen.add(item)) {
                action.accept(item);
            }
        };
    }

    private static void write(Effect effect, TidyCsv csv) {
        csv.row(
                effect.term(),
                digits(effect.effect()),
                digits(effect.low()),
                digits(effect.high()),
                effect.unit(),
                digits(effect.p()),
                Double.isNaN(effect.adjustedP()) ? null : digits(effect.adjustedP()),
                digits(effect.coefficient()),
                digits(effect.standardError()));
    }

    private static void write(Observation seen, TidyCsv csv) {
        List<Double> signals = seen.signals();
        var cells = new ArrayList<@Nullable Object>(Arrays.asList(
                seen.date(),
                seen.firstDay(),
                seen.lastDay(),
                digits(seen.outcome()),
                signals.isEmpty() ? null : digits(signals.get(0)),
                digits(seen.withoutEvent()),
                seen.residual()));
        signals.stream().skip(1).map(AssociateCommand::digits).forEach(cells::add);
        csv.row(cells.toArray());
    }

    /** Six decimal places would lose a small coefficient or p-value. */
    private static @Nullable Number digits(@Nullable Double value) {
        if (value == null || !Double.isFinite(value)) {
            return value;
        }
        BigDecimal rounded = BigDecimal.valueOf(value).round(DIGITS).stripTrailingZeros();
        return rounded.setScale(Math.max(0, rounded.scale()));
    }
}
