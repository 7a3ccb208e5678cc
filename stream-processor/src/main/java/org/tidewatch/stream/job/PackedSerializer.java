package org.tidewatch.stream.job;

import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSchemaCompatibility;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Formats;

/** Flink's serializer for a {@link PackedType}. Checkpoints name its snapshot, so that class must not move. */
public final class PackedSerializer<T> extends TypeSerializer<T> {
    private static final long serialVersionUID = 1L;

    private final PackedType<T> type;

    PackedSerializer(PackedType<T> type) {
        this.type = type;
    }

    @Override
    public void serialize(T value, DataOutputView out) throws IOException {
        byte[] bytes = type.pack(value);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    @Override
    public T deserialize(DataInputView in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return type.unpack(bytes);
    }

    @Override
    public T deserialize(T reuse, DataInputView in) throws IOException {
        return deserialize(in);
    }

    @Override
    public T copy(T value) {
        return type.unpack(type.pack(value));
    }

    @Override
    public T copy(T value, T reuse) {
        return copy(value);
    }

    @Override
    public void copy(DataInputView in, DataOutputView out) throws IOException {
        int length = in.readInt();
        out.writeInt(length);
        out.write(in, length);
    }

    /** As with Flink's serializer for records, there is none to reuse. */
    @Override
    public @Nullable T createInstance() {
        return null;
    }

    @Override
    public boolean isImmutableType() {
        return false;
    }

    @Override
    public int getLength() {
        return -1;
    }

    @Override
    public TypeSerializer<T> duplicate() {
        return this;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof PackedSerializer<?> packed && type.equals(packed.type);
    }

    @Override
    public int hashCode() {
        return type.hashCode();
    }

    @Override
    public TypeSerializerSnapshot<T> snapshotConfiguration() {
        var snapshot = new Snapshot<T>();
        snapshot.name = type.toString();
        return snapshot;
    }

    /** Flink makes one by reflection. */
    public static final class Snapshot<T> implements TypeSerializerSnapshot<T> {
        private static final int FORMAT = 1;

        private String name = "";

        @Override
        public int getCurrentVersion() {
            return FORMAT;
        }

        @Override
        public void writeSnapshot(DataOutputView out) throws IOException {
            out.writeUTF(name);
        }

        @Override
        public void readSnapshot(int format, DataInputView in, ClassLoader classes) throws IOException {
            Formats.requireKnown("A checkpoint", format, FORMAT);
            name = in.readUTF();
        }

        @Override
        @SuppressWarnings("unchecked") // The name stands for the type.
        public TypeSerializer<T> restoreSerializer() {
            return new PackedSerializer<>((PackedType<T>) PackedType.named(name));
        }

        @Override
        public TypeSerializerSchemaCompatibility<T> resolveSchemaCompatibility(TypeSerializerSnapshot<T> saved) {
            return saved instanceof Snapshot<T> packed && packed.name.equals(name)
                    ? TypeSerializerSchemaCompatibility.compatibleAsIs()
                    : TypeSerializerSchemaCompatibility.incompatible();
        }
    }
}
