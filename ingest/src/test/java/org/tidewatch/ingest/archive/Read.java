package org.tidewatch.ingest.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.archive.content.Content;

/** All that a file gave. */
record Read(List<Item> items, List<Layout> layouts) {
    static final ReadOptions UTC = ReadOptions.countingIn(ZoneOffset.UTC);

    static ReadOptions naming(Field field, String column) {
        return new ReadOptions(Map.of(field, column), null, ZoneOffset.UTC, null, true);
    }

    static byte[] export(String name) throws IOException {
        try (InputStream bytes = Read.class.getResourceAsStream("exports/" + name)) {
            return bytes.readAllBytes();
        }
    }

    static Read file(Path file, ReadOptions options) {
        var read = new Read(new ArrayList<>(), new ArrayList<>());
        Archive.read(file, options, read.items()::add, read.layouts()::add);
        return read;
    }

    static Read saved(Path folder, byte[] content) throws IOException {
        return file(Files.write(folder.resolve("posts"), content), UTC);
    }

    static Read bytes(byte[] content, ReadOptions options) {
        var read = new Read(new ArrayList<>(), new ArrayList<>());
        new Unpacker(options, read.items()::add, read.layouts()::add)
                .read(Content.of("posts", new ByteArrayInputStream(content), null));
        return read;
    }

    static Read text(String content, ReadOptions options) {
        return bytes(content.getBytes(UTF_8), options);
    }

    static Read text(String content) {
        return text(content, UTC);
    }

    <T extends Item> List<T> all(Class<T> kind) {
        return items.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    List<Item.RawPost> posts() {
        return all(Item.RawPost.class);
    }

    List<String> texts() {
        return posts().stream().map(Item.RawPost::text).toList();
    }

    List<String> rejects() {
        return all(Item.Reject.class).stream().map(Item.Reject::message).toList();
    }
}
