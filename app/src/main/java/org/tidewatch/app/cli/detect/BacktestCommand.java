package org.tidewatch.app.cli.detect;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.DataSetName;
import org.tidewatch.app.cli.options.DetectionOptions;
import org.tidewatch.app.cli.options.PeriodOptions;
import org.tidewatch.core.alert.Severity;
import org.tidewatch.core.detect.Method;
import org.tidewatch.runtime.pipeline.WarmUp;
import org.tidewatch.sink.BacktestComparison;
import org.tidewatch.sink.export.BacktestTable;
import org.tidewatch.sink.export.CsvTables;
import org.tidewatch.sink.series.StoredDataSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "backtest",
        description = "Prints, as CSV, the episodes that a setting would have raised on a stored data set.")
public final class BacktestCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private DataSetName name;

    @Option(
            names = DetectionOptions.BUDGET,
            paramLabel = "N",
            converter = DetectionOptions.Budget.class,
            description = "The false-alarm budget of all series together; repeat it to compare. Default: 2.")
    private List<Double> budgets = new ArrayList<>();

    @Option(
            names = "--least-authors",
            paramLabel = "N",
            description = "Keeps only episodes with an alert of so many authors; repeat it to compare.")
    private List<Integer> leastAuthors = new ArrayList<>();

    @Option(
            names = "--least-severity",
            paramLabel = "LEVEL",
            description = "Keeps only episodes of low, medium or high severity and above; repeat it to compare.")
    private List<Severity> leastSeverities = new ArrayList<>();

    @Option(
            names = "--method",
            paramLabel = "NAME",
            converter = DetectionOptions.MethodName.class,
            description = "For days: " + DetectionOptions.METHODS + ". Default: the data set's.")
    private @Nullable Method method;

    @Mixin
    private PeriodOptions period;

    @Mixin
    private DataOption data;

    @Override
    public Integer call() throws IOException {
        if (leastAuthors.stream().anyMatch(authors -> authors < 0)) {
            throw new ParameterException(spec.commandLine(), "--least-authors needs a whole number of 0 or more.");
        }
        var request = new BacktestComparison.Request(method, budgets, leastAuthors, leastSeverities, period.period());
        PrintWriter err = spec.commandLine().getErr();
        try (var access = data.openStore()) {
            StoredDataSet stored = name.in(access.store());
            BacktestComparison result = BacktestComparison.run(request, access.store(), stored);
            err.printf(Locale.ROOT, "Days: %,d. Episodes stored for them: %,d%n", result.days(), result.stored());
            WarmUp.notesOn(access.store().baselines().warmingUp(stored.dataSet().id(), result.method()))
                    .forEach(err::println);
            if (result.ofThemes() > 0) {
                err.printf(
                        Locale.ROOT,
                        "Left out of the comparison, as themes are not judged again: %,d%n",
                        result.ofThemes());
            }
            result.outcomes().forEach(outcome -> summarize(result, outcome, err));
            CsvTables.write(
                    BacktestTable.of(result.outcomes().stream()
                            .flatMap(outcome -> outcome.episodes().stream())
                            .toList()),
                    spec.commandLine().getOut());
        }
        return ExitCode.OK;
    }

    private static void summarize(BacktestComparison result, BacktestComparison.Outcome outcome, PrintWriter err) {
        BacktestTable.Trial trial = outcome.trial();
        err.printf(
                Locale.ROOT,
                "Episodes by %s with a budget of %s a month%s%s: %,d, of which %,d are new%n",
                result.method().id(),
                CsvTables.decimal(trial.falseAlarms()),
                trial.leastAuthors() == 0 ? "" : ", at least " + trial.leastAuthors() + " authors",
                trial.leastSeverity() == Severity.LOW
                        ? ""
                        : ", at least " + trial.leastSeverity().id() + " severity",
                outcome.episodes().size(),
                outcome.newEpisodes());
        if (result.stored() > 0) {
            err.printf(
                    "  It keeps %s real%s, %s false and %s unjudged episodes%n",
                    inWords(outcome.real()),
                    outcome.realDistress().of() == 0 ? "" : " (distress: " + inWords(outcome.realDistress()) + ")",
                    inWords(outcome.falseAlarms()),
                    inWords(outcome.unjudged()));
        }
    }

    private static String inWords(BacktestComparison.Kept kept) {
        return String.format(Locale.ROOT, "%,d of %,d", kept.kept(), kept.of());
    }
}
