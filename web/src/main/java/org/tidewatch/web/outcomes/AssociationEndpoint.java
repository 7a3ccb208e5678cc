package org.tidewatch.web.outcomes;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.TooManyRequestsResponse;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.tidewatch.core.Setting;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.table.DatedSeries;
import org.tidewatch.core.table.OutcomeSeries;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Period;
import org.tidewatch.core.time.Span;
import org.tidewatch.research.association.Association;
import org.tidewatch.research.association.AssociationRequest;
import org.tidewatch.research.association.Effect;
import org.tidewatch.research.association.PlainFindings;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.sink.series.StoredRow;
import org.tidewatch.web.catalog.NamedSeries;
import org.tidewatch.web.catalog.VersionChoice;
import org.tidewatch.web.http.DateRange;
import org.tidewatch.web.http.FieldNames;
import org.tidewatch.web.http.Parameters;

/** Relates one signal of a series to an outcome, as {@code associate} does. */
final class AssociationEndpoint {
    private static final int MOST_LAG = 14;
    private static final int MOST_DAYS = 7_500;

    record Response(@JsonUnwrapped PlainFindings words, List<Effect> effects, boolean synthetic) {}

    private final SeriesStore store;
    /** A fit keeps a core busy, and live counting must keep the others. */
    private final Semaphore turn = new Semaphore(1);

    AssociationEndpoint(SeriesStore store) {
        this.store = store;
    }

    void answer(Context context, OutcomeSeries outcome) throws InterruptedException {
        Parameters parameters =
                NamedSeries.parametersOf(context, "signal", "measure", "from", "to", "lags", "weekly", "log", "counts");
        var series = NamedSeries.of(parameters, store);
        String signal = parameters.choice("signal", series.catalog().signals()).orElse(Measures.POSTS);
        boolean asShare = parameters
                .choice("measure", List.of("share", "count"))
                .map("share"::equals)
                .orElse(!signal.equals(Measures.POSTS));
        DateRange days =
                DateRange.of(series.stored()).orElseThrow(() -> new BadRequestResponse("Nothing is counted yet."));
        LocalDate from = parameters.from().orElse(days.from());
        LocalDate to = parameters.to().orElse(days.to());
        if (from.isAfter(to) || new DateRange(from, to).days() > MOST_DAYS) {
            throw new BadRequestResponse("Choose from 1 to " + MOST_DAYS + " days within those of the data set.");
        }
        List<String> lags =
                IntStream.rangeClosed(0, MOST_LAG).mapToObj(String::valueOf).toList();
        int lastLag = parameters.choice("lags", lags).map(Integer::parseInt).orElse(0);
        var request = new AssociationRequest(
                IntStream.rangeClosed(0, lastLag).boxed().toList(),
                null,
                null,
                new Period(from, to),
                null,
                isSet(parameters, "weekly"),
                isSet(parameters, "log"),
                isSet(parameters, "counts"),
                true,
                true,
                null,
                null,
                null);
        DailySignal daily = DailySignal.of(rowsOf(series, signal, new DateRange(from, to)), signal, asShare);
        Association association = fit(request, daily.series(), outcome.dated());
        context.json(new Response(
                wordsOf(association, daily, signal, series),
                association.effects(),
                series.stored().synthetic()));
    }

    private List<StoredRow> rowsOf(NamedSeries series, String signal, DateRange days) {
        Span span = days.span(series.stored().calendar(), Grain.DAY);
        List<StoredRow> rows = store
                .signals()
                .of(series.dataSetId(), series.topic(), series.slice(), Grain.DAY, span, List.of(signal))
                .stream()
                .filter(row -> row.measures(signal))
                .flatMap(row -> row.seenBy(signal).stream())
                .toList();
        return VersionChoice.oneLine(rows, series.stored().versionsOf(series.topic()));
    }

    private Association fit(AssociationRequest request, DatedSeries signal, DatedSeries outcome)
            throws InterruptedException {
        if (!turn.tryAcquire(20, TimeUnit.SECONDS)) {
            throw new TooManyRequestsResponse("Other associations are being worked out. Try again in a moment.");
        }
        try {
            return Association.run(request, List.of(signal), List.of(), outcome);
        } catch (TidewatchException e) {
            // It reads nothing, so the fault lies in these series or this request.
            throw new BadRequestResponse(String.valueOf(e.getMessage()));
        } finally {
            turn.release();
        }
    }

    private static PlainFindings wordsOf(
            Association association, DailySignal daily, String signal, NamedSeries series) {
        PlainFindings words = PlainFindings.of(association);
        var basis = new ArrayList<>(words.basis());
        if (daily.leftOut() > 0) {
            basis.add("Days left out as unfinished or only partly collected: " + daily.leftOut() + ".");
        }
        basis.add("It takes the outcome's dates for days in " + series.stored().zone() + ".");
        var warnings = new ArrayList<>(
                words.warnings().stream().map(AssociationEndpoint::forTheForm).toList());
        if (daily.withheld() > 0) {
            warnings.add(
                    ("%d days are left out because too few authors wrote in this place. They are its quietest, so the"
                                    + " result may not hold for all days.")
                            .formatted(daily.withheld()));
        }
        var limits = new ArrayList<>(words.limits());
        if (!signal.equals(Measures.POSTS)) {
            limits.add("The signal is the model's own count, not corrected for its errors.");
        }
        return new PlainFindings(words.headline(), words.findings(), basis, warnings, limits);
    }

    /** Drops advice about choices that only the command line has. */
    private static String forTheForm(String warning) {
        return FieldNames.in(warning.replaceFirst(" Try [^.]*" + new Setting("arma") + "\\.", ""));
    }

    private static boolean isSet(Parameters parameters, String name) {
        return parameters
                .choice(name, List.of("true", "false"))
                .map(Boolean::parseBoolean)
                .orElse(false);
    }
}
