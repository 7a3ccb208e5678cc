package org.tidewatch.runtime.seed;

import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.detect.SeedComparison;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.seed.Seed;
import org.tidewatch.core.series.Handover;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.pipeline.SignalsPublisher;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.series.Seeds;
import org.tidewatch.sink.series.StoredRow;

/**
 * Compares each waiting seed with the first live hours, and hands its history over or deletes it. It also tells the
 * operator how the seeds stand.
 */
public final class SeedCheck {
    private static final String LIVE = DataSet.LIVE.id();
    private static final String CHANGED = "The model, zone or sources changed before it was compared. Seed it again.";

    private final Services services;
    private final Consumer<String> notices;
    private final Map<String, Integer> hoursSeen = new HashMap<>();
    private List<Seed> said = List.of();

    public SeedCheck(Services services, Consumer<String> notices) {
        this.services = services;
        this.notices = notices;
    }

    public void attend() {
        Seeds seeds = services.store().seeds();
        seeds.stored(DataSet.LIVE).forEach(this::check);
        List<Seed> present = seeds.of(LIVE);
        present.stream().filter(seed -> !said.contains(seed)).map(Seed::inWords).forEach(notices);
        said = present;
    }

    private void check(Seed seed) {
        Store store = services.store();
        List<Plan> plans = store.dataSets().plansOf(LIVE);
        Plan present = plans.get(plans.size() - 1);
        // A topic that was edited meanwhile has its history by way of its earlier version.
        List<SeriesVersion> versions = store.dataSets().find(LIVE).orElseThrow().versions().stream()
                .filter(version -> version.seed().equals(seed.id()))
                .toList();
        // The last plan that has the seed's series: another source may have come since, or this one gone.
        for (int i = plans.size() - 1; i >= 0; i--) {
            Plan plan = plans.get(i);
            Optional<SeedComparison.Pair> stream = plan.sources().containsKey(seed.source())
                    ? busiest(seed, versions, SeedCopy.wholeOf(plan, seed.source()), plan)
                    : Optional.empty();
            if (stream.isPresent()) {
                boolean goesOn = present.sources().containsKey(seed.source())
                        && present.versions().contains(stream.get().seeded().withSeed(""));
                int hours = SeedComparison.hoursToCompare(stream.get()).size();
                if (!goesOn || hours != hoursSeen.getOrDefault(seed.id(), -1)) {
                    settle(seed, comparisonOf(seed, stream.get(), versions, plan), goesOn, hours);
                }
                return;
            }
        }
        store.seeds().discard(LIVE, seed.with(Seed.State.FAILED, CHANGED));
    }

    private SeedComparison comparisonOf(
            Seed seed, SeedComparison.Pair stream, List<SeriesVersion> versions, Plan plan) {
        var pairs = new ArrayList<>(List.of(stream));
        for (SeriesVersion version : versions) {
            for (Slice slice : plan.slicesOf(seed.source())) {
                if (!(slice.equals(stream.slice()) && version.equals(stream.seeded()))) {
                    pairs.add(pairOf(seed, version, slice, plan));
                }
            }
        }
        pairs.removeIf(pair -> pair.past().isEmpty());
        return new SeedComparison(
                pairs,
                new SameSource(seed.source(), plan).isWholePlatform(),
                services.store().collection().clocksOf(LIVE).orElseThrow().collected());
    }

    /** Where the live series do not go on, no later hour can be compared, and the present verdict is the last. */
    private void settle(Seed seed, SeedComparison comparison, boolean goesOn, int hours) {
        SeedComparison.Verdict verdict = comparison.verdict();
        Seed.State state =
                switch (verdict.standing()) {
                    case ON_TRIAL -> goesOn ? Seed.State.WAITING : Seed.State.FAILED;
                    case INTERIM -> goesOn ? Seed.State.WAITING : Seed.State.USED;
                    case USED -> Seed.State.USED;
                    case REFUSED -> Seed.State.REFUSED;
                };
        if (state == Seed.State.FAILED) {
            apply(comparison.withdrawals(), seed.with(state, CHANGED));
        } else {
            apply(verdict.handovers(), seed.with(state, verdict.note()));
        }
        hoursSeen.compute(seed.id(), (id, before) -> state == Seed.State.WAITING ? hours : null);
    }

    private Optional<SeedComparison.Pair> busiest(Seed seed, List<SeriesVersion> versions, Slice whole, Plan plan) {
        boolean hasAll = plan.sources().get(seed.source()) != Reach.TOPICS;
        return versions.stream()
                .filter(version -> hasAll
                        ? version.topic().equals(SeriesVersion.ALL_TOPIC)
                        : plan.versions().contains(version.withSeed("")))
                .map(version -> pairOf(seed, version, whole, plan))
                .filter(pair -> !pair.past().isEmpty())
                .max(Comparator.comparingLong(pair -> pair.past().stream()
                        .mapToLong(row -> row.amountOf(Measures.POSTS).count())
                        .sum()));
    }

    private SeedComparison.Pair pairOf(Seed seed, SeriesVersion version, Slice slice, Plan plan) {
        LocalDate last = LocalDate.parse(Objects.requireNonNull(seed.days()).last());
        long end = version.calendar().startOf(last.plusDays(1));
        var span = new Span(
                end - SeedComparison.SEEDED_HOURS.toMillis(),
                end + Duration.ofDays(2 * 365).toMillis());
        List<StoredRow> rows = services.store().signals().of(LIVE, version.topic(), slice, Grain.HOUR, span);
        return new SeedComparison.Pair(
                version,
                slice,
                plan.patternsOf(slice),
                wholeHoursOf(version, rows),
                wholeHoursOf(version.withSeed(""), rows));
    }

    private static List<SignalRow> wholeHoursOf(SeriesVersion version, List<StoredRow> rows) {
        return rows.stream()
                .filter(one -> one.version().equals(version))
                .map(StoredRow::row)
                .filter(row -> row.stage() != Stage.OPEN && row.coverage() >= SpikeDetector.LEAST_COVERAGE)
                .toList();
    }

    /** The seed changes once Kafka holds the handovers, so a crash before that only repeats them. */
    private void apply(List<Handover> handovers, Seed seed) {
        try (var publisher = new SignalsPublisher(services.kafka(), DataSet.LIVE)) {
            handovers.forEach(publisher);
            publisher.finish();
        }
        if (seed.stands()) {
            services.store().seeds().save(LIVE, seed);
        } else {
            services.store().seeds().discard(LIVE, seed);
        }
    }
}
