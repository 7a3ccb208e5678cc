package org.tidewatch.app.cli.replay;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.series.ScoringSample;
import org.tidewatch.core.work.InspectionRequest;
import org.tidewatch.core.work.InspectionResult;
import org.tidewatch.core.work.TimeEstimate;

/** Prints how a replay would read its files. */
final class InspectionSummary {
    private InspectionSummary() {}

    /** Fails as the replay would. */
    static void print(InspectionRequest request, InspectionResult result, PrintWriter out) {
        // What was recognised before a file that is refused helps to see why.
        result.formats().forEach(format -> out.println(describe(format)));
        if (result.refusal() == null || result.unfinished() == 0) {
            printInputs(result, out);
        }
        if (result.refusal() != null) {
            throw result.refusal().toException();
        }
        printDays(request, result, out);
        if (result.time() != null) {
            printTime(result.time(), request.choices().sample(), out);
        }
    }

    private static void printTime(TimeEstimate time, @Nullable ScoringSample sample, PrintWriter out) {
        String about = time.atLeast() ? "at least" : "about";
        out.printf(
                Locale.ROOT,
                "Time on this computer: %s %s for %s %,d posts, going by a short trial.%n",
                about,
                lengthOf(time.seconds(sample == null ? null : sample.rate())),
                about,
                time.posts());
        if (sample == null) {
            time.suggestedRate()
                    .ifPresent(rate -> out.printf(
                            "With --score-sample %s: %s %s. Topics are still scored in full, and the signals of 'all' rest on the sample.%n",
                            new ScoringSample(rate, ScoringSample.USUAL_SEED).percent(),
                            about,
                            lengthOf(time.seconds(rate))));
        }
    }

    private static String lengthOf(double seconds) {
        if (seconds < 100) {
            return Math.round(seconds / 10) * 10 + " seconds";
        }
        return seconds < 6000 ? Math.round(seconds / 60) + " minutes" : Math.round(seconds / 3600) + " hours";
    }

    private static void printDays(InspectionRequest request, InspectionResult result, PrintWriter out) {
        if (result.days() != null) {
            ReplaySummary.printDays(result.days(), out);
            return;
        }
        if (result.seen() != null) {
            out.printf(
                    "Days so far: from %s to %s (%s)%n",
                    result.seen().from(), result.seen().to(), request.choices().zone());
        }
        out.printf(
                Locale.ROOT,
                "This is a sample: %,d of %,d files were not read to the end. Raise --dry-run-seconds to read more.%n",
                result.unfinished(),
                request.files().size());
    }

    private static void printInputs(InspectionResult result, PrintWriter out) {
        Map<Outcome, Long> inputs = result.inputs();
        ReplaySummary.printInputs(
                inputs.values().stream().mapToLong(Long::longValue).sum(), out);
        ReplaySummary.printCount(
                inputs.getOrDefault(Outcome.COUNTED, 0L), "posts", "with reposts, edits and repeats", out);
        for (Outcome outcome : List.of(Outcome.NOTICE, Outcome.FILTERED, Outcome.REJECTED)) {
            ReplaySummary.printCount(inputs.getOrDefault(outcome, 0L), outcome.id(), outcome.meaning(), out);
        }
        ReplaySummary.printRejects(result.rejects(), out);
        ReplaySummary.printMissingAuthors(result.authorless(), out);
        if (result.unscored() != null) {
            LanguageSummary.printUnscored(
                    result.unscored().byLanguage(), result.unscored().posts(), out);
        }
        ReplaySummary.printPlaces(result.placed(), out);
    }

    private static String describe(InspectionResult.Format format) {
        List<String> sources = format.sources();
        return sources.get(0)
                + (sources.size() > 1 ? " and " + (sources.size() - 1) + " more" : "")
                + ": " + format.name()
                + (format.packing().isEmpty() ? "" : " in " + String.join(", ", format.packing()))
                + format.columns().entrySet().stream()
                        .map(column -> "%n  %-9s %s".formatted(column.getKey(), column.getValue()))
                        .collect(joining());
    }
}
