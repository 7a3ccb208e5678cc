package org.tidewatch.stream.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.kafka.common.utils.ByteUtils.readVarlong;
import static org.apache.kafka.common.utils.ByteUtils.writeVarlong;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.tidewatch.core.Formats;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.CustomTally;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;

/** A row in few bytes, since a year of every series is held in memory. Reposts are never judged, and are left out. */
final class PackedRows {
    private static final byte FORMAT = 2;
    private static final int LONGEST_NUMBER = 10;
    /** A stage is saved as its place here. */
    private static final Stage[] STAGES = {Stage.OPEN, Stage.CLOSED, Stage.SEALED};

    private PackedRows() {}

    static byte[] pack(SignalRow row) {
        List<byte[]> tasks =
                row.custom().stream().map(part -> bytesOf(part.task())).toList();
        int measures = Measures.COUNT
                + row.custom().stream()
                        .mapToInt(part -> part.task().measures() + 1)
                        .sum();
        ByteBuffer out = ByteBuffer.allocate(LONGEST_NUMBER * (10 + 3 * measures)
                + tasks.stream().mapToInt(task -> task.length).sum());
        out.put(FORMAT);
        writeVarlong(row.bucket().start(), out);
        writeVarlong(row.bucket().end() - row.bucket().start(), out);
        writeVarlong(row.revision(), out);
        out.put((byte) Arrays.asList(STAGES).indexOf(row.stage()));
        out.putDouble(row.coverage());
        Tally tally = row.tally().trimmed();
        writeVarlong(tally.counts().length, out);
        writeAll(tally, out);
        writeVarlong(tasks.size(), out);
        for (int i = 0; i < tasks.size(); i++) {
            writeVarlong(tasks.get(i).length, out);
            out.put(tasks.get(i)).putDouble(row.custom().get(i).coverage());
            writeAll(row.custom().get(i).tally(), out);
        }
        Amount population = row.population();
        if (population != null) {
            write(population, out);
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    /** The start of the row's bucket, which follows the format in every format. */
    static long startOf(byte[] packed) {
        return readVarlong(ByteBuffer.wrap(packed).position(1));
    }

    static SignalRow unpack(SeriesKey series, Grain grain, byte[] packed) {
        ByteBuffer in = ByteBuffer.wrap(packed);
        byte format = in.get();
        Formats.requireKnown("Detection's history", format, FORMAT);
        long start = readVarlong(in);
        var bucket = new Bucket(grain, start, start + readVarlong(in));
        long revision = readVarlong(in);
        Stage stage = STAGES[in.get()];
        double coverage = in.getDouble();
        Tally tally = readAll(in, format == 1 ? Measures.FIRST_COUNT : (int) readVarlong(in));
        var custom = new ArrayList<CustomTally>();
        for (long left = readVarlong(in); left > 0; left--) {
            var bytes = new byte[(int) readVarlong(in)];
            in.get(bytes);
            CustomTask task = taskIn(bytes);
            custom.add(new CustomTally(task, in.getDouble(), readAll(in, task.measures())));
        }
        return new SignalRow(
                series, bucket, revision, stage, coverage, tally, in.hasRemaining() ? read(in) : null, custom);
    }

    /** Only what judging needs. No name has a space or a comma. */
    private static byte[] bytesOf(CustomTask task) {
        return String.join(
                        " ",
                        task.name(),
                        task.version(),
                        String.join(",", task.labels()),
                        String.join(",", task.quiet()))
                .getBytes(UTF_8);
    }

    private static CustomTask taskIn(byte[] task) {
        String[] parts = new String(task, UTF_8).split(" ", -1);
        return new CustomTask(
                parts[0],
                parts[1],
                "",
                false,
                false,
                List.of(parts[2].split(",", -1)),
                List.of(parts[3].split(",", -1)));
    }

    private static void writeAll(Tally tally, ByteBuffer out) {
        for (int i = 0; i < tally.counts().length; i++) {
            write(tally.at(i), out);
        }
    }

    private static Tally readAll(ByteBuffer in, int measures) {
        Tally tally = Tally.zero(measures);
        for (int i = 0; i < measures; i++) {
            Amount amount = read(in);
            tally.counts()[i] = amount.count();
            tally.authors()[i] = amount.authors();
            tally.anonymous()[i] = amount.anonymous();
        }
        return tally;
    }

    private static void write(Amount amount, ByteBuffer out) {
        writeVarlong(amount.count(), out);
        if (amount.count() != 0) {
            writeVarlong(amount.authors(), out);
            writeVarlong(amount.anonymous(), out);
        }
    }

    private static Amount read(ByteBuffer in) {
        long count = readVarlong(in);
        return count == 0 ? new Amount(0, 0, 0, 0) : new Amount(count, readVarlong(in), readVarlong(in), 0);
    }
}
