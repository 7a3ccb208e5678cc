package org.tidewatch.app.cli.research.association;

import static org.tidewatch.research.ResearchSettings.COVARIATE;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.options.DatedFormatOptions;
import org.tidewatch.core.Setting;
import org.tidewatch.core.table.DatedSeries;
import org.tidewatch.ingest.Item.Reject;
import org.tidewatch.ingest.table.dated.SeriesChoice;
import org.tidewatch.ingest.table.dated.SeriesChoice.Measure;
import org.tidewatch.ingest.table.dated.SeriesChoice.Rows;
import org.tidewatch.ingest.table.dated.SeriesReader;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Which series of its tables {@code associate} reads, and how. */
final class SeriesOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--signal",
            paramLabel = "NAME",
            description =
                    "The signal of an export, such as emotion.fear; in another table, the column or row. A+B is a sum. Repeat it for several signals in one model.")
    private List<String> signals = new ArrayList<>();

    @Option(
            names = "--outcome",
            paramLabel = "NAME",
            description = "The same for the outcome. A table with one series needs no name.")
    private @Nullable String outcome;

    @Option(
            names = "--covariate",
            paramLabel = "NAME",
            description =
                    "Allows for a column of the outcome's table, for the series in a file, or for FILE:COLUMN. May be repeated.")
    private List<String> covariates = new ArrayList<>();

    @Option(
            names = "--sum-rows",
            description =
                    "Adds up the rows of each date in the signal's and the outcome's table, such as those of several regions.")
    private boolean sumRows;

    @Option(names = "--topic", paramLabel = "NAME", description = "The topic of an export. Default: all.")
    private String topic = "all";

    @Option(
            names = "--measure",
            paramLabel = "NAME",
            description = "What to take from an export: share (the default), count, author_share or authors.")
    private Measure measure = Measure.SHARE;

    @Option(
            names = "--signal-total",
            paramLabel = "NAME",
            description = "Makes the signal a share of this column, or of the series in this file.")
    private @Nullable String signalTotal;

    @Option(names = "--outcome-total", paramLabel = "NAME", description = "The same for the outcome.")
    private @Nullable String outcomeTotal;

    @Option(
            names = "--signal-weight",
            paramLabel = "NAME",
            description = "For a signal that is a daily mean, the column of sizes by which days are pooled.")
    private @Nullable String signalWeight;

    @Option(
            names = "--signal-where",
            paramLabel = "COLUMN=VALUE",
            description = "Keeps only these rows of the signal's table, such as language=en. May be repeated.")
    private Map<String, String> signalWhere = new LinkedHashMap<>();

    @Option(names = "--outcome-where", paramLabel = "COLUMN=VALUE", description = "The same for the outcome.")
    private Map<String, String> outcomeWhere = new LinkedHashMap<>();

    @Option(
            names = "--signal-sheet",
            paramLabel = "NAME",
            description = "The sheet of a workbook. Default: the first that has dates.")
    private @Nullable String signalSheet;

    @Option(names = "--outcome-sheet", paramLabel = "NAME", description = "The same for the outcome.")
    private @Nullable String outcomeSheet;

    @Option(
            names = "--date-column",
            paramLabel = "NAME",
            description = "A column of dates whose name does not say so. May be repeated.")
    private List<String> dateColumns = new ArrayList<>();

    @Mixin
    private DatedFormatOptions format;

    /** The totals and covariates that are files and not columns. */
    List<Path> files() {
        return Stream.concat(
                        Stream.of(signalTotal, outcomeTotal),
                        covariates.stream().map(SeriesOptions::fileOf))
                .flatMap(total -> asFile(total).stream())
                .toList();
    }

    List<DatedSeries> signals(Path file, Consumer<Reject> rejects, Consumer<String> notes) {
        return signals.isEmpty()
                ? List.of(signal(file, null, rejects, notes))
                : signals.stream()
                        .map(name -> signal(file, name, rejects, notes))
                        .toList();
    }

    /** A covariate's rows are never added up: it may be a temperature. */
    List<DatedSeries> covariates(Path outcomeFile, Consumer<Reject> rejects, Consumer<String> notes) {
        var shared = new SeriesChoice.Shared(topic, measure, format.format(dateColumns), Rows.AGREEING);
        return covariates.stream()
                .map(given -> asFile(fileOf(given))
                        .map(file -> new SeriesChoice(
                                COVARIATE,
                                file,
                                null,
                                given.equals(fileOf(given)) ? null : StringUtils.substringAfterLast(given, ":"),
                                null,
                                null,
                                Map.of(),
                                shared))
                        .orElseGet(() -> new SeriesChoice(
                                COVARIATE, outcomeFile, outcomeSheet, given, null, null, outcomeWhere, shared)))
                .map(choice -> SeriesReader.read(choice, rejects, notes))
                .toList();
    }

    private static String fileOf(String covariate) {
        return asFile(covariate).isPresent() ? covariate : StringUtils.substringBeforeLast(covariate, ":");
    }

    private DatedSeries signal(Path file, @Nullable String signal, Consumer<Reject> rejects, Consumer<String> notes) {
        if (signalTotal != null && signalWeight != null) {
            throw new ParameterException(
                    command.commandLine(), "A share is weighted by its total, so leave out --signal-weight");
        }
        var choice = new SeriesChoice(
                new Setting("signal"),
                file,
                signalSheet,
                signal,
                columnOnly(signalTotal),
                signalWeight,
                signalWhere,
                shared());
        return read(choice, signalTotal, rejects, notes);
    }

    DatedSeries outcome(Path file, Consumer<Reject> rejects, Consumer<String> notes) {
        var choice = new SeriesChoice(
                new Setting("outcome"),
                file,
                outcomeSheet,
                outcome,
                columnOnly(outcomeTotal),
                null,
                outcomeWhere,
                shared());
        return read(choice, outcomeTotal, rejects, notes);
    }

    /** A lone table may be thought of as either, and takes the options of one. */
    DatedSeries only(Path file, Consumer<Reject> rejects, Consumer<String> notes) {
        String signal = signals.isEmpty() ? null : signals.get(0);
        if (!anyGiven(signalWhere, signal, signalTotal, signalWeight, signalSheet)) {
            return outcome(file, rejects, notes);
        }
        if (anyGiven(outcomeWhere, outcome, outcomeTotal, outcomeSheet) || signalWeight != null || signals.size() > 1) {
            throw new ParameterException(
                    command.commandLine(),
                    "One file gives one series, with no weights. To relate two of its series, name it twice");
        }
        return signal(file, signal, rejects, notes);
    }

    private static boolean anyGiven(Map<String, String> where, @Nullable String... others) {
        return !where.isEmpty() || Stream.of(others).anyMatch(Objects::nonNull);
    }

    private SeriesChoice.Shared shared() {
        return new SeriesChoice.Shared(topic, measure, format.format(dateColumns), sumRows ? Rows.ADDED : Rows.REFUSED);
    }

    private static DatedSeries read(
            SeriesChoice choice, @Nullable String total, Consumer<Reject> rejects, Consumer<String> notes) {
        return asFile(total)
                .map(totals -> SeriesReader.readShare(choice, totals, rejects, notes))
                .orElseGet(() -> SeriesReader.read(choice, rejects, notes));
    }

    private static @Nullable String columnOnly(@Nullable String total) {
        return asFile(total).isPresent() ? null : total;
    }

    private static Optional<Path> asFile(@Nullable String total) {
        return Optional.ofNullable(total).map(Path::of).filter(Files::isRegularFile);
    }
}
