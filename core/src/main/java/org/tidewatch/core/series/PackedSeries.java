package org.tidewatch.core.series;

import java.util.List;
import org.tidewatch.core.Json;
import org.tidewatch.core.PackedInput;
import org.tidewatch.core.PackedOutput;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;

/** The types of this package as bytes. Checkpoints and a replay's Kafka records hold them, so a change needs a new format. */
public final class PackedSeries {
    private static final List<Grain> GRAINS = List.of(Grain.HOUR, Grain.DAY, Grain.WEEK);
    private static final List<Stage> STAGES = List.of(Stage.OPEN, Stage.CLOSED, Stage.SEALED);

    private PackedSeries() {}

    public static void writeRow(SignalRow row, PackedOutput out) {
        writeKey(row.series(), out);
        writeBucket(row.bucket(), out);
        out.writeCount(row.revision());
        out.writeCount(STAGES.indexOf(row.stage()));
        out.writeLong(Double.doubleToLongBits(row.coverage()));
        writeTally(row.tally(), row.tally().usedLength(), out);
        Amount population = row.population();
        out.writeBoolean(population != null);
        if (population != null) {
            out.writeSigned(population.count());
            out.writeSigned(population.authors());
            out.writeSigned(population.anonymous());
            out.writeSigned(population.reposts());
        }
        out.writeText(row.custom().isEmpty() ? null : Json.text(row.custom()));
    }

    public static SignalRow readRow(PackedInput in) {
        SeriesKey series = readKey(in);
        Bucket bucket = readBucket(in);
        long revision = in.readLongCount();
        Stage stage = STAGES.get(in.readCount());
        double coverage = Double.longBitsToDouble(in.readLong());
        Tally tally = readTally(in);
        Amount population = in.readBoolean()
                ? new Amount(in.readSigned(), in.readSigned(), in.readSigned(), in.readSigned())
                : null;
        String custom = in.readTextOrNull();
        return new SignalRow(
                series,
                bucket,
                revision,
                stage,
                coverage,
                tally,
                population,
                custom == null ? List.of() : List.of(Json.read(custom, CustomTally[].class)));
    }

    /** Equal keys give equal bytes. */
    public static void writeKey(SeriesKey series, PackedOutput out) {
        Slice slice = series.slice();
        out.writeText(series.version());
        out.writeText(slice.source());
        out.writeText(slice.language());
        out.writeText(slice.split());
        out.writeTextMap(slice.dimensions(), out::writeText);
    }

    public static SeriesKey readKey(PackedInput in) {
        return new SeriesKey(
                in.readText(),
                new Slice(in.readText(), in.readText(), in.readText(), in.readTextMap(PackedInput::readText)));
    }

    public static void writeBucket(Bucket bucket, PackedOutput out) {
        out.writeCount(GRAINS.indexOf(bucket.grain()));
        out.writeSigned(bucket.start());
        out.writeSigned(bucket.end());
    }

    public static Bucket readBucket(PackedInput in) {
        return new Bucket(GRAINS.get(in.readCount()), in.readSigned(), in.readSigned());
    }

    public static void writeTally(Tally tally, PackedOutput out) {
        writeTally(tally, tally.counts().length, out);
    }

    private static void writeTally(Tally tally, int length, PackedOutput out) {
        out.writeCount(length);
        for (int i = 0; i < length; i++) {
            out.writeSigned(tally.counts()[i]);
            out.writeSigned(tally.authors()[i]);
            out.writeSigned(tally.anonymous()[i]);
            out.writeSigned(tally.reposts()[i]);
            out.writeSigned(tally.scores()[i]);
        }
    }

    public static Tally readTally(PackedInput in) {
        Tally tally = Tally.zero(in.readSize());
        for (int i = 0; i < tally.counts().length; i++) {
            tally.counts()[i] = in.readSigned();
            tally.authors()[i] = in.readSigned();
            tally.anonymous()[i] = in.readSigned();
            tally.reposts()[i] = in.readSigned();
            tally.scores()[i] = in.readSigned();
        }
        return tally;
    }

    public static void writeValues(List<DimensionValue> values, PackedOutput out) {
        out.writeList(values, one -> {
            out.writeText(one.dimension());
            out.writeText(one.value());
        });
    }

    public static List<DimensionValue> readValues(PackedInput in) {
        return in.readList(from -> new DimensionValue(from.readText(), from.readText()));
    }
}
