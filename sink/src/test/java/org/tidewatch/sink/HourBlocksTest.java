package org.tidewatch.sink;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.Progress;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.series.StoredRow;

class HourBlocksTest extends StoreFixture {
    private static final Span DAYS = new Span(day("2021-02-20"), day("2021-04-01"));

    private final Random random = new Random(1);

    @Test
    void packedHoursReadAsTheTablesDoEvenWhenGapsAreFilledOrRowsRevisedLater() {
        List<SignalRow> later = new ArrayList<>();
        List<SignalRow> first = new ArrayList<>();
        for (Bucket bucket : CALENDAR.bucketsOf(DAYS)) {
            int kind = random.nextInt(20);
            if (kind > 1) {
                first.add(row(bucket, kind == 2 ? Stage.CLOSED : Stage.SEALED, 1));
            }
            // Some of these try to change a sealed row, which the store ignores.
            if (kind > 0 && kind < 4) {
                later.add(row(bucket, Stage.SEALED, 2));
            }
        }
        write(first.toArray(SignalRow[]::new));
        assertThat(store.hourBlocks().pack()).as("of a running replay").isZero();
        store.dataSets().finish(ID, "{}");

        assertThat(store.hourBlocks().pack()).isGreaterThan(1);
        assertThat(store.hourBlocks().pack()).isZero();
        write(later.toArray(SignalRow[]::new));

        var middle = new Span(day("2021-03-02"), day("2021-03-20"));
        for (Span span : List.of(ALWAYS, middle)) {
            var plain = new ArrayList<StoredRow>();
            store.signals().forEach(ID, Grain.HOUR, span, plain::add);
            assertThat(store.signals().of(ID, "all", Grain.HOUR, span))
                    .hasSizeGreaterThan(400)
                    .isEqualTo(plain);
        }
    }

    @Test
    void aBlockWaitsForDaysThatALongRetentionKeepsUnsealed() {
        // This day is in the block that ends on 18 March.
        write(row(ALL, "2021-03-01", 1, Stage.CLOSED, 500), new Progress(day("2021-03-30"), Map.of()));
        assertThat(store.hourBlocks().pack()).isZero();

        write(row(ALL, "2021-03-01", 2, Stage.SEALED, 500), row(CAPITOL, "2021-03-01", 2, Stage.SEALED, 5));
        assertThat(store.hourBlocks().pack())
                .as("not of a series with few posts")
                .isOne();
    }

    @Test
    void aRunningDataSetIsPackedOnceItHasSettledAndOnlyTheChosenSignalsAreRead() throws SQLException {
        List<SignalRow> rows = CALENDAR.bucketsOf(DAYS).stream()
                .map(bucket -> row(bucket, Stage.SEALED, 1))
                .toList();
        write(rows.toArray(SignalRow[]::new));
        write(new Progress(day("2021-02-27"), Map.of()));
        assertThat(store.hourBlocks().pack()).isZero();
        write(new Progress(day("2021-06-01"), Map.of()));
        store.hourBlocks().pack();
        // So that what is read can only have come from the blocks.
        column("delete from signal where grain = 'HOUR' returning grain");

        SignalRow read = store.signals()
                .of(ID, "all", Slice.ALL, Grain.HOUR, DAYS, List.of("emotion.fear"))
                .get(300)
                .row();

        assertThat(read.tally().amountOf("emotion.fear"))
                .isEqualTo(rows.get(300).tally().amountOf("emotion.fear"));
        assertThat(read.totalOf("emotion.fear")).isEqualTo(rows.get(300).totalOf("emotion.fear"));
        assertThat(read.tally().amountOf("emotion.anger").count()).isNegative();
    }

    private SignalRow row(Bucket bucket, Stage stage, long revision) {
        Tally tally = Tally.zero();
        Measures.NAMES.forEach(measure -> put(tally, measure, amount()));
        Arrays.setAll(tally.scores(), place -> place % 3 == 0 ? 0 : random.nextLong(1L << 40));
        return new SignalRow(
                whole(ALL),
                bucket,
                revision,
                stage,
                random.nextDouble(),
                tally,
                random.nextBoolean() ? amount() : null);
    }

    private Amount amount() {
        return new Amount(random.nextLong(1L << 40), random.nextInt(1000), random.nextInt(2), random.nextInt(100));
    }
}
