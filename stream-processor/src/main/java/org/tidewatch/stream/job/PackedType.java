package org.tidewatch.stream.job;

import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.tidewatch.core.PackedInput;
import org.tidewatch.core.PackedOutput;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.count.BucketSums.Sum;
import org.tidewatch.core.count.Change;
import org.tidewatch.core.count.PackedCounts;
import org.tidewatch.core.series.PackedSeries;
import org.tidewatch.core.series.SeriesKey;

/** A type that every post passes through. Flink's own serializer for records works by reflection, and takes several times as long. */
final class PackedType<T> extends TypeInformation<T> {
    static final PackedType<Change> CHANGE =
            new PackedType<>("change", Change.class, PackedCounts::writeChange, PackedCounts::readChange);
    static final PackedType<BucketChange> BUCKET_CHANGE =
            new PackedType<>("bucket-change", BucketChange.class, BucketChange::write, BucketChange::read);
    static final PackedType<SeriesKey> SERIES =
            new PackedType<>("series", SeriesKey.class, PackedSeries::writeKey, PackedSeries::readKey);
    static final PackedType<Sum> SUM =
            new PackedType<>("sum", Sum.class, PackedCounts::writeSum, PackedCounts::readSum);

    private static final long serialVersionUID = 1L;
    private static final int USUAL_BYTES = 128;

    /** Checkpoints hold it. */
    private final String name;

    private final transient Class<T> type;
    private final transient BiConsumer<T, PackedOutput> writer;
    private final transient Function<PackedInput, T> reader;

    private PackedType(
            String name, Class<T> type, BiConsumer<T, PackedOutput> writer, Function<PackedInput, T> reader) {
        this.name = name;
        this.type = type;
        this.writer = writer;
        this.reader = reader;
    }

    static PackedType<?> named(String name) {
        return Stream.of(CHANGE, BUCKET_CHANGE, SERIES, SUM)
                .filter(known -> known.name.equals(name))
                .findFirst()
                .orElseThrow(() ->
                        new TidewatchException("The checkpoint holds the type '" + name + "', from a newer Tidewatch"));
    }

    byte[] pack(T value) {
        var out = new PackedOutput(USUAL_BYTES);
        writer.accept(value, out);
        return out.toBytes();
    }

    T unpack(byte[] bytes) {
        return reader.apply(new PackedInput(bytes));
    }

    @Override
    public TypeSerializer<T> createSerializer(SerializerConfig config) {
        return new PackedSerializer<>(this);
    }

    @Override
    public Class<T> getTypeClass() {
        return type;
    }

    @Override
    public boolean isBasicType() {
        return false;
    }

    @Override
    public boolean isTupleType() {
        return false;
    }

    @Override
    public boolean isKeyType() {
        return false;
    }

    @Override
    public int getArity() {
        return 1;
    }

    @Override
    public int getTotalFields() {
        return 1;
    }

    @Override
    public String toString() {
        return name;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof PackedType<?> packed && name.equals(packed.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public boolean canEqual(Object other) {
        return other instanceof PackedType;
    }

    private Object readResolve() {
        return named(name);
    }
}
