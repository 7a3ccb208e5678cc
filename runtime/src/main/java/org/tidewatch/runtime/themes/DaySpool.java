package org.tidewatch.runtime.themes;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * Sorts records by a name and a date, in little memory. Those with the same keep their order. They wait in a file that has
 * no name from the moment it is opened, so not even a killed process leaves it behind.
 */
final class DaySpool implements AutoCloseable {
    private static final int MOST_BUFFERED = 16 << 20;

    private record Key(String name, LocalDate date) {}

    /** Each is preceded in the file by the one before it with the same key, so only the last is held in memory. */
    private record Block(long position, int length) {
        static final Block NONE = new Block(0, 0);
        static final int BYTES = Long.BYTES + Integer.BYTES;
    }

    private final FileChannel file;
    private final int mostBuffered;
    private final Map<Key, ByteArrayOutputStream> buffers = new HashMap<>();
    private final Map<String, NavigableMap<LocalDate, Block>> lastBlocks = new HashMap<>();
    private int buffered;

    DaySpool(Path folder) throws IOException {
        this(folder, MOST_BUFFERED);
    }

    DaySpool(Path folder, int mostBuffered) throws IOException {
        this.mostBuffered = mostBuffered;
        file = FileChannel.open(
                Files.createDirectories(folder).resolve("themes-" + UUID.randomUUID()),
                CREATE_NEW,
                READ,
                WRITE,
                DELETE_ON_CLOSE);
    }

    void add(String name, LocalDate date, byte[] record) throws IOException {
        ByteArrayOutputStream buffer =
                buffers.computeIfAbsent(new Key(name, date), unused -> new ByteArrayOutputStream());
        buffer.writeBytes(
                ByteBuffer.allocate(Integer.BYTES).putInt(record.length).array());
        buffer.writeBytes(record);
        buffered += record.length;
        if (buffered >= mostBuffered) {
            flush();
        }
    }

    /** The earliest first. */
    List<LocalDate> dates(String name) throws IOException {
        flush();
        return List.copyOf(lastBlocksOf(name).keySet());
    }

    void forEach(String name, LocalDate date, Consumer<byte[]> action) throws IOException {
        flush();
        var blocks = new ArrayDeque<Block>();
        for (Block block = lastBlocksOf(name).getOrDefault(date, Block.NONE); block.length() > 0; ) {
            blocks.addFirst(block);
            ByteBuffer before = read(block.position() - Block.BYTES, Block.BYTES);
            block = new Block(before.getLong(), before.getInt());
        }
        for (Block block : blocks) {
            for (ByteBuffer bytes = read(block.position(), block.length()); bytes.hasRemaining(); ) {
                var record = new byte[bytes.getInt()];
                bytes.get(record);
                action.accept(record);
            }
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private NavigableMap<LocalDate, Block> lastBlocksOf(String name) {
        return lastBlocks.computeIfAbsent(name, unused -> new TreeMap<>());
    }

    private ByteBuffer read(long position, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        while (bytes.hasRemaining()) {
            if (file.read(bytes, position + bytes.position()) < 0) {
                throw new EOFException("A temporary file is too short");
            }
        }
        return bytes.flip();
    }

    private void flush() throws IOException {
        for (var buffer : buffers.entrySet()) {
            Key key = buffer.getKey();
            byte[] records = buffer.getValue().toByteArray();
            Block before = Objects.requireNonNullElse(
                    lastBlocksOf(key.name()).put(key.date(), new Block(file.position() + Block.BYTES, records.length)),
                    Block.NONE);
            ByteBuffer bytes = ByteBuffer.allocate(Block.BYTES + records.length)
                    .putLong(before.position())
                    .putInt(before.length())
                    .put(records)
                    .flip();
            while (bytes.hasRemaining()) {
                file.write(bytes);
            }
        }
        buffers.clear();
        buffered = 0;
    }
}
