package org.tidewatch.core.theme;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Formats;
import org.tidewatch.core.post.Link;

/**
 * The records of a replay's themes topic. Each names a local date, a post and its topics, and either holds the {@link EmbeddedPost}
 * or takes it back. They are binary, since there is one for nearly every post, and most of it is an embedding.
 */
public final class ThemeRecords {

    /** A record's first byte. That of a JSON record is a brace. */
    private static final byte FORMAT = 1;

    private static final int BEFORE_ID = 1 + Long.BYTES;

    private ThemeRecords() {}

    public static boolean isOne(byte[] record) {
        return record[0] != '{';
    }

    /** {@code topics} are the ids of the series versions that the post matches. */
    public static byte[] adding(LocalDate date, List<String> topics, EmbeddedPost post) {
        Writer out = new Writer(date, post.id(), topics);
        out.number(post.time());
        out.text(post.language());
        out.text(post.authorKey());
        out.text(post.text());
        out.texts(post.links().stream().map(Link::key).toList());
        out.texts(post.links().stream().map(Link::label).toList());
        out.number(post.measures());
        out.texts(post.places());
        out.bytes(post.embedding());
        return out.toByteArray();
    }

    public static byte[] removing(LocalDate date, List<String> topics, String id) {
        return new Writer(date, id, topics).toByteArray();
    }

    public static LocalDate dateOf(byte[] record) {
        Formats.requireKnown("A Kafka record", record[0], FORMAT);
        return LocalDate.ofEpochDay(ByteBuffer.wrap(record).getLong(1));
    }

    public static String idOf(byte[] record) {
        return text(ByteBuffer.wrap(record).position(BEFORE_ID));
    }

    public static List<String> topicsOf(byte[] record) {
        ByteBuffer in = ByteBuffer.wrap(record).position(BEFORE_ID);
        bytes(in);
        return texts(in);
    }

    /** Null for a record that takes its post back. */
    public static @Nullable EmbeddedPost postOf(byte[] record) {
        ByteBuffer in = ByteBuffer.wrap(record).position(BEFORE_ID);
        String id = text(in);
        texts(in);
        return !in.hasRemaining()
                ? null
                : new EmbeddedPost(
                        id,
                        in.getLong(),
                        optionalText(in),
                        optionalText(in),
                        text(in),
                        links(texts(in), texts(in)),
                        in.getLong(),
                        List.copyOf(texts(in)),
                        requireNonNull(bytes(in)));
    }

    private static List<Link> links(List<String> keys, List<String> labels) {
        var links = new Link[keys.size()];
        for (int i = 0; i < links.length; i++) {
            links[i] = new Link(keys.get(i), labels.get(i));
        }
        return List.of(links);
    }

    private static List<String> texts(ByteBuffer in) {
        int count = in.getInt();
        var texts = new ArrayList<String>(count);
        for (int i = 0; i < count; i++) {
            texts.add(text(in));
        }
        return texts;
    }

    private static String text(ByteBuffer in) {
        return requireNonNull(optionalText(in));
    }

    private static @Nullable String optionalText(ByteBuffer in) {
        byte[] bytes = bytes(in);
        return bytes == null ? null : new String(bytes, UTF_8);
    }

    private static byte @Nullable [] bytes(ByteBuffer in) {
        int length = in.getInt();
        if (length < 0) {
            return null;
        }
        var bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }

    private static final class Writer extends ByteArrayOutputStream {

        Writer(LocalDate date, String id, List<String> topics) {
            super(1024);
            write(FORMAT);
            number(date.toEpochDay());
            text(id);
            texts(topics);
        }

        void number(long value) {
            writeBytes(ByteBuffer.allocate(Long.BYTES).putLong(value).array());
        }

        void texts(List<String> texts) {
            length(texts.size());
            texts.forEach(this::text);
        }

        void text(@Nullable String text) {
            bytes(text == null ? null : text.getBytes(UTF_8));
        }

        void bytes(byte @Nullable [] bytes) {
            length(bytes == null ? -1 : bytes.length);
            if (bytes != null) {
                writeBytes(bytes);
            }
        }

        private void length(int value) {
            writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(value).array());
        }
    }
}
