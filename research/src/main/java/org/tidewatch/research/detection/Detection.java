package org.tidewatch.research.detection;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.tidewatch.core.detect.DailyMethod;
import org.tidewatch.core.detect.Judgement;
import org.tidewatch.core.table.CountSeries;
import org.tidewatch.research.Cancellation;

/** Judges each day of some series of counts. */
public final class Detection {
    private static final int NAMES_SHOWN = 5;

    /** Has a verdict for each row of the series, empty where it was not judged */
    public record Judged(CountSeries series, List<Optional<Judgement>> days) {}

    /**
     * The days that were not judged, by reason.
     *
     * @param declined those after the warm-up that had too few recent days or cases
     */
    public record Result(long warmingUp, List<String> neverJudged, long declined, long gaps) {
        public List<String> notes() {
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

    private final List<String> neverJudged = new ArrayList<>();
    private long gaps;
    private long warmingUp;
    private long declined;

    private Detection() {}

    /** Hands on each series as soon as it is judged, so that the verdicts of a large table are never all in memory. */
    public static Result run(DetectionRequest request, List<CountSeries> table, Consumer<Judged> results) {
        DailyMethod method = request.dailyMethod();
        var detection = new Detection();
        for (CountSeries series : table) {
            Cancellation.check();
            var judged = new Judged(series, series.judgedBy(method));
            detection.account(judged);
            results.accept(judged);
        }
        return new Result(detection.warmingUp, List.copyOf(detection.neverJudged), detection.declined, detection.gaps);
    }

    private void account(Judged judged) {
        boolean started = false;
        for (int at = 0; at < judged.days().size(); at++) {
            if (judged.days().get(at).isPresent()) {
                started = true;
            } else if (judged.series().isGap(at)) {
                gaps++;
            } else if (started) {
                declined++;
            } else {
                warmingUp++;
            }
        }
        if (!started) {
            neverJudged.add(judged.series().name());
        }
    }
}
