package org.tidewatch.app.cli.detect;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.tidewatch.app.cli.io.StandardOutput;
import org.tidewatch.core.detect.DailyMethod;
import org.tidewatch.core.detect.Judgement;
import org.tidewatch.ingest.counts.CountRow;
import org.tidewatch.ingest.counts.CountSeries;
import org.tidewatch.sink.export.CsvTables;

/** Writes a row for each day of each series, and accounts for the days that were not judged. */
public final class DetectionCsv {
    private static final int NAMES_SHOWN = 5;

    private final List<String> neverJudged = new ArrayList<>();
    private long gaps;
    private long warmingUp;
    private long declined;

    private DetectionCsv() {}

    /** Returns notes for the user. The writer is flushed and left open. */
    public static List<String> write(List<CountSeries> table, DailyMethod method, PrintWriter out) throws IOException {
        var detection = new DetectionCsv();
        CsvWriter csv = CsvTables.writerTo(out);
        csv.writeRecord("series", "date", "observed", "expected", "upper", "score", "alarm");
        for (CountSeries series : table) {
            List<Optional<Judgement>> judgements = series.judgedBy(method);
            String name = CsvTables.asText(series.name());
            for (int at = 0; at < judgements.size(); at++) {
                writeDay(csv, name, series.rows().get(at), judgements.get(at));
            }
            detection.account(series, judgements);
            csv.flush();
            StandardOutput.requireTaken(out);
        }
        return detection.notes();
    }

    private static void writeDay(CsvWriter csv, String name, CountRow row, Optional<Judgement> judged) {
        csv.writeRecord(
                name,
                row.date().toString(),
                row.count() == CountRow.MISSING ? "" : Long.toString(row.count()),
                judged.map(day -> CsvTables.decimal(day.expected())).orElse(""),
                judged.map(day -> CsvTables.decimal(day.upper())).orElse(""),
                judged.map(day -> CsvTables.decimal(day.score())).orElse(""),
                judged.filter(day -> day.alarms(row.count())).isPresent() ? "1" : "0");
    }

    private void account(CountSeries series, List<Optional<Judgement>> judgements) {
        boolean started = false;
        for (int at = 0; at < judgements.size(); at++) {
            if (judgements.get(at).isPresent()) {
                started = true;
            } else if (series.isGap(at)) {
                gaps++;
            } else if (started) {
                declined++;
            } else {
                warmingUp++;
            }
        }
        if (!started) {
            neverJudged.add(series.name());
        }
    }

    private List<String> notes() {
        var notes = new ArrayList<String>();
        if (warmingUp > 0) {
            notes.add("Days in a series' warm-up, with too little history to be judged: " + warmingUp);
        }
        if (!neverJudged.isEmpty()) {
            String names = neverJudged.stream().limit(NAMES_SHOWN).collect(Collectors.joining(", "));
            int more = neverJudged.size() - NAMES_SHOWN;
            notes.add("Series still in warm-up, which cannot alarm yet: " + names
                    + (more > 0 ? " and " + more + " more" : ""));
        }
        if (declined > 0) {
            notes.add("Later days not judged, for too few recent days or cases: " + declined);
        }
        if (gaps > 0) {
            notes.add("Days taken as gaps, for an empty count or an empty or zero total: " + gaps);
        }
        return notes;
    }
}
