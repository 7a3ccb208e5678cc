package org.tidewatch.app.cli.detect;

import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.DataSetName;
import org.tidewatch.app.cli.options.DetectionOptions;
import org.tidewatch.app.cli.options.PeriodOptions;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.time.Period;
import org.tidewatch.core.time.Span;
import org.tidewatch.runtime.pipeline.WarmUp;
import org.tidewatch.sink.Backtest;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.export.BacktestTable;
import org.tidewatch.sink.export.CsvTables;
import org.tidewatch.sink.series.StoredDataSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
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
        Period days = period.period();
        try (var access = data.openStore()) {
            StoredDataSet stored = name.in(access.store());
            run(access.store(), stored, spanOf(stored, days));
        }
        return ExitCode.OK;
    }

    private void run(Store store, StoredDataSet stored, Span span) throws IOException {
        String id = stored.dataSet().id();
        PrintWriter err = spec.commandLine().getErr();
        Method chosen = Objects.requireNonNullElse(method, store.baselines().methodOf(id));
        List<Episode> raised = store.episodes()
                .latest(
                        id,
                        stored.topics(),
                        EnumSet.of(Episode.State.OPEN, Episode.State.CLOSED),
                        span,
                        Integer.MAX_VALUE);
        long days = Math.round((double) span.length() / Duration.ofDays(1).toMillis());
        err.printf(Locale.ROOT, "Days: %,d. Episodes stored for them: %,d%n", days, raised.size());
        WarmUp.notesOn(store.baselines().warmingUp(id, chosen)).forEach(err::println);

        var backtest = new Backtest(store, stored, span);
        var rows = new ArrayList<BacktestTable.Row>();
        for (double budget : budgets.isEmpty() ? List.of(SpikeDetector.DEFAULT_FALSE_ALARMS) : budgets) {
            List<BacktestTable.Row> found = backtest.episodes(chosen, budget).stream()
                    .map(episode -> new BacktestTable.Row(budget, episode, sameAmong(raised, episode)))
                    .toList();
            err.printf(
                    Locale.ROOT,
                    "Episodes by %s with a budget of %s a month: %,d, of which %,d are new%n",
                    chosen.id(),
                    CsvTables.decimal(budget),
                    found.size(),
                    found.stream().filter(row -> row.stored() == null).count());
            rows.addAll(found);
        }
        CsvTables.write(BacktestTable.of(rows), spec.commandLine().getOut());
    }

    private static Span spanOf(StoredDataSet stored, Period period) {
        List<Span> days = stored.days() == null ? List.of() : period.clip(List.of(stored.days()), stored.calendar());
        if (days.isEmpty()) {
            throw new TidewatchException("'" + stored.dataSet().name() + "' has no day "
                    + (stored.days() == null
                            ? "yet."
                            : "within --from and --to. 'tidewatch datasets' shows its days."));
        }
        return days.get(0);
    }

    private static @Nullable String sameAmong(List<Episode> raised, Episode episode) {
        Span span = episode.span();
        return raised.stream()
                .filter(other -> other.version().equals(episode.version())
                        && other.span().from() < span.to()
                        && span.from() < other.span().to())
                .map(Episode::id)
                .findFirst()
                .orElse(null);
    }
}
