package org.tidewatch.runtime.tables;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Digests;
import org.tidewatch.core.Setting;
import org.tidewatch.core.SettingFault;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.table.DatedSeries;
import org.tidewatch.core.table.OutcomeSeries;
import org.tidewatch.core.work.OutcomeRequest;
import org.tidewatch.ingest.archive.ReadOptions;
import org.tidewatch.ingest.table.dated.DatedFormat;
import org.tidewatch.ingest.table.dated.DecimalMark;
import org.tidewatch.ingest.table.dated.SeriesChoice;
import org.tidewatch.ingest.table.dated.SeriesReader;
import org.tidewatch.research.Cancellation;
import org.tidewatch.research.association.AssociationRequest;
import org.tidewatch.research.association.OutcomePeriods;
import org.tidewatch.runtime.provenance.InputFile;
import org.tidewatch.runtime.provenance.InputFiles;
import org.tidewatch.runtime.replay.Choices;
import org.tidewatch.runtime.work.WorkContext;
import org.tidewatch.sink.outcomes.Outcomes;

/** Carries out an {@link OutcomeRequest}. */
public final class OutcomeImport {
    /** A century of days. */
    private static final int MOST_VALUES = 40_000;

    private static final long MOST_BYTES = 20_000_000;
    private static final int MOST_NOTES = 10;

    private OutcomeImport() {}

    public static OutcomeRequest.Result run(OutcomeRequest request, WorkContext context) {
        return of(request, context.services().store().outcomes());
    }

    public static OutcomeRequest.Result of(OutcomeRequest request, Outcomes outcomes) {
        InputFile file = new InputFiles(List.of(request.file())).list().get(0);
        var notes = new ArrayList<String>();
        OutcomeSeries series;
        try {
            DatedSeries read = read(request.reading(), file.path(), note -> notes.add(file.named(note)));
            series = OutcomePeriods.of(
                    request.name(),
                    read,
                    choice(AssociationRequest.Dated.class, request.reading().dated()));
        } catch (TidewatchException e) {
            TidewatchException fault = NamedFaults.of(e, file);
            throw notes.isEmpty()
                    ? fault
                    : new TidewatchException(fault.getMessage() + "\n" + String.join("\n", notes), e);
        }
        long id = outcomes.put(
                        series,
                        request.file().name(),
                        request.author(),
                        request.replace(),
                        Digests.shortId(request.file().path()))
                .orElseThrow(() -> new SettingFault(
                        new Setting("name"),
                        "There is already an outcome named '" + request.name()
                                + "'. Choose another name, or replace it."));
        return new OutcomeRequest.Result(id, notes);
    }

    private static DatedSeries read(OutcomeRequest.Reading reading, Path file, Consumer<String> notes) {
        if (file.toFile().length() > MOST_BYTES) {
            throw new TidewatchException(
                    file + ": is larger than 20 MB, the limit for an outcome; keep the rows that you need");
        }
        var format = new DatedFormat(
                Stream.ofNullable(reading.dateColumn()).toList(),
                choice(ReadOptions.DateOrder.class, reading.dateOrder()),
                choice(DecimalMark.class, reading.decimalMark()),
                reading.encoding());
        var choice = new SeriesChoice(
                new Setting("column"),
                file,
                reading.sheet(),
                reading.column(),
                reading.total(),
                null,
                reading.where(),
                new SeriesChoice.Shared(SeriesVersion.ALL_TOPIC, SeriesChoice.Measure.SHARE, format));
        var rejects = new AtomicLong();
        DatedSeries series = SeriesReader.read(
                choice,
                reject -> {
                    Cancellation.check();
                    if (rejects.incrementAndGet() <= MOST_NOTES) {
                        notes.accept(reject.message());
                    }
                },
                notes);
        if (rejects.get() > 0) {
            notes.accept("Values that could not be read, and count as missing: " + rejects.get());
        }
        if (series.values().size() < 2 || series.values().size() > MOST_VALUES) {
            throw new TidewatchException("%s: has %d dates with a value, and an outcome takes from 2 to 40,000"
                    .formatted(file, series.values().size()));
        }
        return series;
    }

    private static <E extends Enum<E>> @Nullable E choice(Class<E> type, @Nullable String id) {
        return id == null ? null : Choices.named(type, id);
    }
}
