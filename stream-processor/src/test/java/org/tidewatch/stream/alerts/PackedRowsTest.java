package org.tidewatch.stream.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;

class PackedRowsTest {
    private static final SeriesKey SERIES = new SeriesKey("v1", Slice.ALL);
    private static final Bucket LONG_DAY = new Bucket(Grain.DAY, 1_730_606_400_000L, 1_730_696_400_000L);

    @ParameterizedTest
    @EnumSource(Stage.class)
    void keepsAllThatIsJudgedAndTellsNoPopulationFromAnEmptyOne(Stage stage) {
        Tally tally = tallyUpTo(Long.MAX_VALUE / 2);
        for (Amount population : Arrays.asList(null, new Amount(0, 0, 0, 0), new Amount(9, 5, 2, 0))) {
            var row = new SignalRow(SERIES, LONG_DAY, Long.MAX_VALUE, stage, 0.9 + 1e-15, tally, population);
            assertThat(PackedRows.unpack(SERIES, Grain.DAY, PackedRows.pack(row)))
                    .isEqualTo(row);
        }
    }

    @Test
    void aRowOfThousandsOfPostsStaysSmall() {
        var row = new SignalRow(SERIES, LONG_DAY, 1, Stage.SEALED, 1, tallyUpTo(4000), null);
        assertThat(PackedRows.pack(row).length).isLessThan(195);
    }

    @Test
    void readsTheFormatOfTheFirstRelease() {
        ByteBuffer old = ByteBuffer.allocate(42);
        // The format, the bucket's start and length, the revision and the stage; then 3 posts by 2 authors.
        old.put(new byte[] {1, 0, 20, 2, 2}).putDouble(1).put(new byte[] {6, 4, 0});

        SignalRow row = PackedRows.unpack(SERIES, Grain.DAY, old.array());

        assertThat(row.amountOf("posts")).isEqualTo(new Amount(3, 2, 0, 0));
        assertThat(row.amountOf("reporting").count()).isZero();
        assertThat(row.population()).isNull();
    }

    private static Tally tallyUpTo(long most) {
        var random = new Random(1);
        Tally tally = Tally.zero();
        for (int i = 1; i < tally.counts().length; i++) {
            tally.counts()[i] = random.nextLong(1, most);
            tally.authors()[i] = random.nextLong(tally.counts()[i]);
            tally.anonymous()[i] = i;
        }
        return tally;
    }
}
