package org.tidewatch.core.theme;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.tidewatch.core.Formats;
import org.tidewatch.core.TidewatchException;

/** A {@link ThemeHistory} as bytes: the format's number, the parts, and a checksum. Hashes do not compress, so nothing is tried. */
final class HistoryFormat {
    private static final int VERSION = 1;

    private HistoryFormat() {}

    static byte[] write(ThemeHistory history) {
        ByteBuffer out = ByteBuffer.allocate(mostBytesOf(history));
        out.putInt(VERSION).putInt(history.days().size());
        for (PastDay day : history.days()) {
            out.putInt(day.day()).putFloat(day.strongest());
            put(out, day.hourVolumes());
            put(out, day.keys());
            put(out, day.voices());
        }
        char[] slots = history.rare().slots();
        out.putInt(slots.length).asCharBuffer().put(slots);
        skip(out, slots.length * Character.BYTES).putFloat(history.rare().volume());
        put(out.putInt(history.meaning().days()), history.meaning().mean());
        out.putInt(history.meaning().groups().size());
        for (MeaningPast.Group group : history.meaning().groups()) {
            out.putInt(group.key()).putInt(group.direction().length).put(group.direction());
            out.putInt(group.since())
                    .putFloat(group.shareBefore())
                    .putInt(group.seen())
                    .putInt(group.voices());
        }
        out.putInt(history.followed().size());
        for (FollowedTheme theme : history.followed()) {
            out.putInt(theme.id().length()).put(theme.id().getBytes(StandardCharsets.US_ASCII));
            put(out, theme.keys());
            put(out, theme.sharesBefore());
            out.putInt(theme.seen()).putInt(theme.emerged()).putFloat(theme.emergedShare());
        }
        out.putInt(checksumOf(out.array(), out.position()));
        return Arrays.copyOf(out.array(), out.position());
    }

    static ThemeHistory read(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        int end = bytes.length - Integer.BYTES;
        if (end >= 0) {
            Formats.requireKnown("The history of themes", in.getInt(), VERSION);
        }
        if (end < Integer.BYTES || in.getInt(end) != checksumOf(bytes, end)) {
            throw new TidewatchException("The history of themes is damaged.");
        }
        List<PastDay> days = list(in, unused -> new PastDay(in.getInt(), in.getFloat(), ints(in), ints(in), ints(in)));
        var slots = new char[in.getInt()];
        in.asCharBuffer().get(slots);
        var rare =
                new RareCounts(slots, skip(in, slots.length * Character.BYTES).getFloat());
        var meaning = new MeaningPast(
                in.getInt(),
                floats(in),
                list(
                        in,
                        unused -> new MeaningPast.Group(
                                in.getInt(), bytes(in), in.getInt(), in.getFloat(), in.getInt(), in.getInt())));
        List<FollowedTheme> followed = list(
                in,
                unused -> new FollowedTheme(
                        new String(bytes(in), StandardCharsets.US_ASCII),
                        ints(in),
                        floats(in),
                        in.getInt(),
                        in.getInt(),
                        in.getFloat()));
        return new ThemeHistory(days, rare, meaning, followed);
    }

    private static int mostBytesOf(ThemeHistory history) {
        int dimensions = history.meaning().mean().length;
        return 64
                + history.days().stream()
                        .mapToInt(day -> 128 + 8 * day.keys().length)
                        .sum()
                + 2 * history.rare().slots().length
                + 4 * dimensions
                + history.meaning().groups().size() * (32 + dimensions)
                + history.followed().stream()
                        .mapToInt(theme -> 32 + theme.id().length() + 8 * theme.keys().length)
                        .sum();
    }

    private static int checksumOf(byte[] bytes, int end) {
        var checksum = new CRC32();
        checksum.update(bytes, 0, end);
        return (int) checksum.getValue();
    }

    private static <T> List<T> list(ByteBuffer in, IntFunction<T> next) {
        return IntStream.range(0, in.getInt()).mapToObj(next).toList();
    }

    private static void put(ByteBuffer out, int[] values) {
        out.putInt(values.length).asIntBuffer().put(values);
        skip(out, values.length * Integer.BYTES);
    }

    private static void put(ByteBuffer out, float[] values) {
        out.putInt(values.length).asFloatBuffer().put(values);
        skip(out, values.length * Float.BYTES);
    }

    private static int[] ints(ByteBuffer in) {
        var values = new int[in.getInt()];
        in.asIntBuffer().get(values);
        skip(in, values.length * Integer.BYTES);
        return values;
    }

    private static float[] floats(ByteBuffer in) {
        var values = new float[in.getInt()];
        in.asFloatBuffer().get(values);
        skip(in, values.length * Float.BYTES);
        return values;
    }

    private static byte[] bytes(ByteBuffer in) {
        var values = new byte[in.getInt()];
        in.get(values);
        return values;
    }

    private static ByteBuffer skip(ByteBuffer buffer, int bytes) {
        return buffer.position(buffer.position() + bytes);
    }
}
