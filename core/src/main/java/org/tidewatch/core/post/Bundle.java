package org.tidewatch.core.post;

import java.util.function.BiConsumer;
import org.tidewatch.core.PackedInput;
import org.tidewatch.core.PackedOutput;
import org.tidewatch.core.Records;

/** Many of an archive's events in one Kafka record, since handling a record costs Kafka and Flink more than its bytes do. */
public final class Bundle {
    /** With the longest post on top, it is still within one Kafka record. */
    private static final int FULL = 60_000;

    private final PackedOutput out = new PackedOutput(FULL + FULL / 8);

    public Bundle() {
        out.writeCount(Records.BUNDLE);
    }

    public void add(PostEvent event) {
        out.writeText(event.id());
        out.writeBytes(Records.pack(event));
    }

    public boolean isFull() {
        return out.length() >= FULL;
    }

    public byte[] toRecord() {
        return out.toBytes();
    }

    public static boolean isOne(byte[] record) {
        return record.length > 0 && record[0] == Records.BUNDLE;
    }

    /** Gives each event's id and its own record. */
    public static void forEach(byte[] record, BiConsumer<String, byte[]> action) {
        var in = new PackedInput(record);
        in.readCount();
        while (in.hasMore()) {
            action.accept(in.readText(), in.readBytes());
        }
    }
}
