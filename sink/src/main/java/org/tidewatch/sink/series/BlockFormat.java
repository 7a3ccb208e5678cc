package org.tidewatch.sink.series;

import static org.apache.kafka.common.utils.ByteUtils.readVarlong;
import static org.apache.kafka.common.utils.ByteUtils.writeVarlong;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;

/** Sealed hours of one series as bytes: a frame, and apart from it each measure, in variable-length integers. */
final class BlockFormat {
    static final int FRAME = -1;

    private static final int MOST_BYTES_A_ROW = 80;

    private BlockFormat() {}

    static byte[] write(List<SignalRow> rows, int measure) {
        ByteBuffer out = ByteBuffer.allocate(rows.size() * MOST_BYTES_A_ROW);
        long reached = 0;
        for (SignalRow row : rows) {
            if (measure == FRAME) {
                writeVarlong(row.bucket().start() - reached, out);
                writeVarlong(row.bucket().end() - row.bucket().start(), out);
                writeVarlong(row.revision(), out);
                out.putDouble(row.coverage()).put((byte) (row.population() == null ? 0 : 1));
                reached = row.bucket().end();
            }
            Amount amount = measure == FRAME ? row.population() : amountOf(row.tally(), measure);
            if (amount != null) {
                writeVarlong(amount.count(), out);
                writeVarlong(amount.authors(), out);
                writeVarlong(amount.anonymous(), out);
                writeVarlong(amount.reposts(), out);
            }
        }
        if (measure != FRAME && rows.stream().anyMatch(row -> row.tally().scores()[measure] != 0)) {
            rows.forEach(row -> writeVarlong(row.tally().scores()[measure], out));
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    /** Rows whose tallies are still to be filled in by {@link #readMeasure}. */
    static List<SignalRow> readFrame(byte[] packed, SeriesKey series, Supplier<Tally> blank) {
        var rows = new ArrayList<SignalRow>();
        long end = 0;
        for (ByteBuffer in = ByteBuffer.wrap(packed); in.hasRemaining(); ) {
            long start = end + readVarlong(in);
            end = start + readVarlong(in);
            long revision = readVarlong(in);
            double coverage = in.getDouble();
            Amount population = in.get() == 0
                    ? null
                    : new Amount(readVarlong(in), readVarlong(in), readVarlong(in), readVarlong(in));
            rows.add(new SignalRow(
                    series,
                    new Bucket(Grain.HOUR, start, end),
                    revision,
                    Stage.SEALED,
                    coverage,
                    blank.get(),
                    population));
        }
        return rows;
    }

    static void readMeasure(byte[] packed, int measure, List<SignalRow> rows) {
        ByteBuffer in = ByteBuffer.wrap(packed);
        for (SignalRow row : rows) {
            Tally tally = row.tally();
            tally.counts()[measure] = readVarlong(in);
            tally.authors()[measure] = readVarlong(in);
            tally.anonymous()[measure] = readVarlong(in);
            tally.reposts()[measure] = readVarlong(in);
        }
        // The sums of scores follow, if there are any.
        if (in.hasRemaining()) {
            rows.forEach(row -> row.tally().scores()[measure] = readVarlong(in));
        }
    }

    private static Amount amountOf(Tally tally, int i) {
        return new Amount(tally.counts()[i], tally.authors()[i], tally.anonymous()[i], tally.reposts()[i]);
    }
}
