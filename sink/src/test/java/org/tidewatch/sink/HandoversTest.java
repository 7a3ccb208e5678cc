package org.tidewatch.sink;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.compare.Comparison;
import org.tidewatch.core.compare.Reading;
import org.tidewatch.core.compare.Succession;
import org.tidewatch.core.detect.Band;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.CustomTally;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.SignalUpdate;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Fingerprints;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.time.Grain;
import org.tidewatch.sink.intake.Batch;

/** Twenty days of one model, and then another that finds twice the fear. */
class HandoversTest extends StoreFixture {
    private static final LocalDate FIRST = LocalDate.parse("2021-01-01");
    private static final CustomTask STANCE =
            new CustomTask("stance", "s1", "", false, false, List.of("against"), List.of());
    private static final Plan OLD = PLAN.scoredBy(PLAN.model(), List.of(STANCE));
    private static final Plan NEW = PLAN.scoredBy(Fingerprints.of("model-2", List.of()), List.of(STANCE));
    private static final SeriesVersion NEW_ALL = NEW.versions().get(0);
    private static final List<String> SCORED = List.of("toxicity", "emotion", "sentiment", "suicide");

    @Test
    void theWarmUpTheBandAndABacktestUseTheCarriedDays() {
        countOldDays(1000);
        store.dataSets().adopt(ID, NEW);
        write(day(NEW_ALL, 20, 1000, 200), day(NEW_ALL, 21, 1000, 600));
        assertThat(store.baselines().warmingUp(ID)).containsEntry("all", 12);
        assertThat(bands("emotion.fear")).isEmpty();

        handOver();

        assertThat(store.baselines().warmingUp(ID)).isEqualTo(Map.of("Capitol", 14, "signal reporting", 12));
        assertThat(bands("emotion.fear"))
                .hasSize(2)
                .allSatisfy(band -> assertThat(band.expected()).isBetween(190.0, 210.0));
        assertThat(bands("stance.against"))
                .hasSize(2)
                .allSatisfy(band -> assertThat(band.expected()).isBetween(48.0, 52.0));
        assertThat(new Backtest(store, stored(), ALWAYS).episodes(Method.ADAPTIVE, 2))
                .singleElement()
                .satisfies(episode -> {
                    assertThat(episode.version()).isEqualTo(NEW_ALL);
                    assertThat(episode.signals()).containsExactly("emotion.fear");
                    assertThat(episode.span().from()).isEqualTo(start(21));
                });
    }

    @Test
    void scoresWarmUpWhereTheEarlierModelScoredNoPost() {
        countOldDays(0);
        store.dataSets().adopt(ID, NEW);
        write(day(NEW_ALL, 20, 1000, 200));
        handOver();

        assertThat(store.baselines().warmingUp(ID)).isEqualTo(Map.of("Capitol", 14, "scoring of all", 13));
        assertThat(bands("emotion.fear")).isEmpty();
    }

    @Test
    void onlyVersionsThatAreNewSinceTheLastComparisonAreCompared() {
        countOldDays(1000);
        store.dataSets().adopt(ID, NEW);
        assertThat(store.handovers().uncomparedPlan(ID)).contains(NEW);
        assertThat(successions(NEW)).extracting(Succession::earlier).containsExactly(ALL);

        store.handovers().compared(ID, NEW);
        assertThat(store.handovers().uncomparedPlan(ID)).isEmpty();
        var wider = new Plan(Map.of("Capitol", "capitol*"), PLAN.zone(), NEW.model());
        store.dataSets().adopt(ID, wider);
        assertThat(successions(wider)).isEmpty();

        var elsewhere = new Plan(PLAN.topics(), "UTC", PLAN.model());
        store.dataSets().adopt(ID, elsewhere);
        assertThat(successions(elsewhere)).isEmpty();
        store.dataSets().adopt(ID, NEW);
        assertThat(store.handovers().uncomparedPlan(ID)).contains(NEW);
    }

    private void countOldDays(long scored) {
        store.dataSets().adopt(ID, OLD);
        for (int day = 0; day < 20; day++) {
            write(day(ALL, day, scored, scored / 10));
        }
        for (int day = 17; day < 20; day++) {
            var hour = CALENDAR.bucketOf(Grain.HOUR, start(day));
            write(new SignalRow(whole(ALL), hour, 1, Stage.SEALED, 1, Tally.zero(), null));
        }
        List<Evidence> held = Stream.iterate(0, i -> i < 1500, i -> i + 1)
                .map(HandoversTest::kept)
                .toList();
        store.write(ID, new Batch(List.of(), List.of(), held, Map.of()));
    }

    /** One in ten is afraid, and one in twenty against. Another tenth say "worried". */
    private static Evidence kept(int i) {
        List<String> signals = i % 20 == 0
                ? List.of("emotion.fear", "stance.against")
                : i % 10 == 0 ? List.of("emotion.fear") : List.of();
        long time = start(17 + i % 3);
        return new Evidence.Kept(
                "p" + i,
                time,
                time,
                Plan.SOLE_SOURCE,
                "en",
                "a" + i,
                i % 10 < 2 ? "worried" : "fine",
                new Scores(Map.of("emotion.fear", 0.5f), signals),
                List.of(ALL.id()),
                null,
                List.of(),
                Evidence.Inclusion.CERTAIN,
                Map.of(STANCE.version(), List.of(0.5f)),
                List.of(),
                false,
                new byte[0],
                null,
                null);
    }

    private void handOver() {
        var comparison = new Comparison(NEW, successions(NEW), Comparison.MOST_POSTS);
        store.evidenceScan().forEach(ID, NEW.custom(), comparison);
        long fear = Measures.mask(List.of("emotion.fear"));
        write(comparison
                .handovers(posts -> posts.stream()
                        .map(post -> new Reading(
                                "en",
                                post.reading().measures() | (post.text().equals("worried") ? fear : 0),
                                post.reading().custom()))
                        .toList())
                .toArray(SignalUpdate[]::new));
    }

    private List<Succession> successions(Plan plan) {
        return store.handovers().successionsOf(stored(), plan, start(17));
    }

    private List<Band> bands(String signal) {
        var bands = store.baselines().bands(ID, "all", Slice.ALL, signal, Alert.Unit.AUTHORS, Grain.DAY, ALWAYS);
        String version = Measures.isBuiltIn(signal) ? NEW_ALL.id() : STANCE.versionWithin(NEW_ALL.id());
        return bands.getOrDefault(version, List.of());
    }

    private static SignalRow day(SeriesVersion version, int day, long scored, long afraid) {
        Tally tally = Tally.zero();
        put(tally, "posts", new Amount(1000, 1000, 0, 0));
        SCORED.forEach(task -> put(tally, task, new Amount(scored, scored, 0, 0)));
        put(tally, "emotion.fear", new Amount(afraid, afraid, 0, 0));
        var stance = new Tally(new long[] {1000, 50}, new long[] {1000, 50}, new long[2], new long[2]);
        return new SignalRow(
                whole(version),
                CALENDAR.bucketOf(Grain.DAY, start(day)),
                1,
                Stage.SEALED,
                1,
                tally,
                tally.amountOf("posts"),
                List.of(new CustomTally(STANCE, 1, stance)));
    }

    private static long start(int day) {
        return CALENDAR.startOf(FIRST.plusDays(day));
    }
}
