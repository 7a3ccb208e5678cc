package org.tidewatch.sink.alerts;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.explain.Explanation.Basis;
import org.tidewatch.core.explain.Explanation.Category;
import org.tidewatch.core.explain.Explanation.Peak;
import org.tidewatch.core.explain.Findings;
import org.tidewatch.core.explain.Mix;
import org.tidewatch.core.explain.SampledPost;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.theme.ThemeAlerts;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.database.Transactions;
import org.tidewatch.sink.evidence.EvidenceSamples.Selection;
import org.tidewatch.sink.evidence.PostSamples;
import org.tidewatch.sink.series.Baselines;
import org.tidewatch.sink.series.Signals;
import org.tidewatch.sink.series.StoredRow;
import org.tidewatch.sink.themes.ThemeTable;

/** Reads what is needed to explain an episode's strongest alert. */
final class Inquiry {
    private static final int LEAST_POSTS = 4_000;
    private static final int LEAST_OTHERS = 2_000;
    private static final int LEAST_MEANWHILE = 1_000;
    private static final Duration WORD_BASELINE = Duration.ofDays(7);
    private static final Duration MIX_BASELINE = Duration.ofDays(28);

    private final Transactions transactions;
    private final Episode episode;
    private final Episode.Member subject;

    Inquiry(Transactions transactions, Episode episode) {
        this.transactions = transactions;
        this.episode = episode;
        this.subject = Peak.subjectOf(episode);
    }

    Peak peak() {
        return Peak.of(subject);
    }

    Selection selection() {
        return Selection.of(episode, subject);
    }

    Findings findings(PostSamples samples) {
        Selection selection = selection();
        Optional<SignalRow> row = peakRow();
        List<SampledPost> posts = samples.posts(selection, LEAST_POSTS);
        return new Findings(
                peak(),
                row.map(this::totalIn).orElse(null),
                row.filter(this::countsSignal)
                        .map(found -> found.amountOf(subject.alert().signal()).count())
                        .orElseGet(this::postsOfTheme),
                row.map(this::mixIn).orElse(List.of()),
                posts,
                posts.isEmpty() ? List.of() : baseline(samples),
                posts.isEmpty() ? List.of() : meanwhile(samples),
                posts.isEmpty() ? List.of() : samples.reposts(selection, LEAST_OTHERS));
    }

    /** Needs no evidence. Empty if the peak's row is gone. */
    List<Category> mix() {
        return peakRow().map(this::mixIn).orElse(List.of());
    }

    private List<Category> mixIn(SignalRow row) {
        return Mix.of(subject.version().model(), row, rows(Grain.DAY, before(MIX_BASELINE)));
    }

    private Optional<SignalRow> peakRow() {
        return rows(subject.alert().bucket().grain(), selection().span()).stream()
                .findFirst();
    }

    /** 0 unless the alert is a theme's. */
    private long postsOfTheme() {
        return ThemeAlerts.themeIn(subject.alert().signal()).stream()
                .flatMap(theme -> new ThemeTable(transactions)
                                .course(
                                        episode.dataSetId(),
                                        selection().version().topic(),
                                        theme,
                                        Grain.DAY,
                                        selection().span())
                                .stream())
                .mapToLong(stored -> stored.theme().posts())
                .sum();
    }

    private boolean countsSignal(SignalRow row) {
        String signal = subject.alert().signal();
        return Measures.isBuiltIn(signal) || row.customOf(signal).isPresent();
    }

    /** A signal that is usually all but absent is compared with the rest of its topic. */
    private List<SampledPost> baseline(PostSamples samples) {
        Selection earlier = selection().during(before(WORD_BASELINE));
        List<SampledPost> same = samples.posts(earlier, LEAST_OTHERS);
        return same.size() >= Basis.LEAST_BASELINE ? same : samples.posts(earlier.withAnySignal(), LEAST_OTHERS);
    }

    private List<SampledPost> meanwhile(PostSamples samples) {
        return samples.posts(selection().ofAll(), LEAST_MEANWHILE);
    }

    private @Nullable Long totalIn(SignalRow row) {
        String signal = subject.alert().signal();
        Amount total = countsSignal(row) ? row.totalOf(signal) : null;
        // A place's volume is judged against all posts, which taking out some of its own hardly changes.
        if (subject.slice().placed() && signal.equals(Measures.POSTS)) {
            return null;
        }
        // Hours are judged against their totals whatever the method for days.
        if (total == null
                || total.equals(row.amountOf(signal))
                || (row.bucket().grain() == Grain.DAY
                        && !new Baselines(transactions)
                                .methodOf(episode.dataSetId())
                                .usesTotals())) {
            return null;
        }
        return subject.alert().unit() == Alert.Unit.AUTHORS ? total.authors() + total.anonymous() : total.count();
    }

    /** Ends where the episode's first day begins. */
    private Span before(Duration length) {
        long end = subject.version()
                .calendar()
                .bucketOf(Grain.DAY, episode.span().from())
                .start();
        return new Span(end - length.toMillis(), end);
    }

    private List<SignalRow> rows(Grain grain, Span span) {
        return new Signals(transactions)
                .of(episode.dataSetId(), subject.version().topic(), subject.slice(), grain, span).stream()
                        .filter(stored -> stored.version().equals(subject.version()))
                        .map(StoredRow::row)
                        .toList();
    }
}
