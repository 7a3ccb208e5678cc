package org.tidewatch.app.cli.replay;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.RejectLog;
import org.tidewatch.core.language.LanguageTags;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Texts;
import org.tidewatch.ingest.archive.Layout;
import org.tidewatch.runtime.pipeline.ReplayReader;
import org.tidewatch.runtime.provenance.InputFile;
import org.tidewatch.runtime.provenance.ReplaySettings;

/** Shows how a replay would read its files. When its time is up, it looks only at the start of the remaining ones. */
final class DryRun {
    private static final int HEAD = 1_000;

    /** Stops the reading of one file. */
    private static final class Enough extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final ReplaySettings settings;
    private final ReplayReader reader;
    private final @Nullable Predicate<Passage> scored;
    private final Duration limit;
    private final long started = System.nanoTime();
    private final RejectLog rejects = new RejectLog(new PrintWriter(Writer.nullWriter()));
    private final Map<String, List<String>> sourcesByLayout = new LinkedHashMap<>();
    private final Map<Outcome, Long> inputs = new EnumMap<>(Outcome.class);
    private final LongSummaryStatistics times = new LongSummaryStatistics();
    private final Map<String, Long> unscored = new HashMap<>();
    private long ownPosts;
    private long inThisFile;

    /** {@code scored} says whether a model would read a post, and is null if there is no model. */
    DryRun(ReplaySettings settings, @Nullable Predicate<Passage> scored, Duration limit) {
        this.scored = scored;
        this.settings = settings;
        this.reader = new ReplayReader(settings);
        this.limit = limit;
    }

    void report(List<InputFile> files, PrintWriter out) {
        int whole = 0;
        try {
            for (InputFile file : files) {
                if (inputs.isEmpty() || !hasTaken(limit.multipliedBy(2).plusSeconds(1))) {
                    whole += read(file) ? 1 : 0;
                }
            }
        } finally {
            // What was recognised before a file that is refused helps to see why.
            sourcesByLayout.forEach((layout, sources) -> out.println(sources.get(0)
                    + (sources.size() > 1 ? " and " + (sources.size() - 1) + " more" : "") + ": " + layout));
        }
        printInputs(out);
        ReplaySummary.printMissingAuthors(reader.missingAuthors(), out);
        if (scored != null) {
            LanguageSummary.printUnscored(unscored, ownPosts, out);
        }
        if (whole == files.size()) {
            ReplaySummary.printDays(reader.days(), settings.reading().zone(), out);
        } else {
            printSample(files.size() - whole, files.size(), out);
        }
    }

    private boolean read(InputFile file) {
        inThisFile = 0;
        try {
            reader.read(
                    file,
                    this::note,
                    layout -> sourcesByLayout
                            .computeIfAbsent(describe(layout), unused -> new ArrayList<>())
                            .add(file.named(layout.source())));
            return true;
        } catch (Enough e) {
            return false;
        }
    }

    private void note(Item item) {
        if (inThisFile > 0 && inThisFile % HEAD == 0 && hasTaken(limit)) {
            throw new Enough();
        }
        inThisFile++;
        Outcome outcome = Outcome.NOTICE;
        if (item instanceof Item.RawPost post) {
            outcome = Texts.isPlaceholder(post.text()) ? Outcome.FILTERED : Outcome.COUNTED;
            times.accept(Objects.requireNonNull(post.time()).toEpochMilli());
            if (outcome == Outcome.COUNTED && !post.repost()) {
                noteLanguage(post);
            }
        } else if (item instanceof Item.Filtered) {
            outcome = Outcome.FILTERED;
        } else if (item instanceof Item.Reject reject) {
            outcome = Outcome.REJECTED;
            rejects.accept(reject);
        }
        inputs.merge(outcome, 1L, Long::sum);
    }

    private void noteLanguage(Item.RawPost post) {
        if (scored != null) {
            ownPosts++;
            Passage passage = Texts.passageOf(post.text(), post.language());
            if (!scored.test(passage)) {
                String language = passage.text().isBlank() ? null : passage.language();
                unscored.merge(LanguageTags.orUndetermined(language), 1L, Long::sum);
            }
        }
    }

    private boolean hasTaken(Duration time) {
        return System.nanoTime() - started >= time.toNanos();
    }

    private void printInputs(PrintWriter out) {
        ReplaySummary.printInputs(
                inputs.values().stream().mapToLong(Long::longValue).sum(), out);
        ReplaySummary.printCount(
                inputs.getOrDefault(Outcome.COUNTED, 0L), "posts", "with reposts, edits and repeats", out);
        for (Outcome outcome : List.of(Outcome.NOTICE, Outcome.FILTERED, Outcome.REJECTED)) {
            ReplaySummary.printCount(inputs.getOrDefault(outcome, 0L), outcome.id(), outcome.meaning(), out);
        }
        ReplaySummary.printRejects(rejects.shown(), out);
    }

    private void printSample(int unfinished, int files, PrintWriter out) {
        Calendar calendar = settings.calendar();
        if (times.getCount() > 0) {
            out.printf(
                    "Days so far: from %s to %s (%s)%n",
                    calendar.dateOf(times.getMin()), calendar.dateOf(times.getMax()), calendar.zone());
        }
        out.printf(
                Locale.ROOT,
                "This is a sample: %,d of %,d files were not read to the end. Raise --dry-run-seconds to read more.%n",
                unfinished,
                files);
    }

    private static String describe(Layout layout) {
        String packing = layout.packing().isEmpty() ? "" : " in " + String.join(", ", layout.packing());
        return layout.format()
                + packing
                + new TreeMap<>(layout.columns())
                        .entrySet().stream()
                                .map(column -> "%n  %-9s %s"
                                        .formatted(column.getKey().name().toLowerCase(Locale.ROOT), column.getValue()))
                                .collect(joining());
    }
}
