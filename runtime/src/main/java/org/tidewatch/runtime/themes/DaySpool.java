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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * Sorts records by their date, in little memory. Those of one date keep their order. They wait in a file that has no name
 * from the moment it is opened, so not even a killed process leaves it behind.
 */
final class DaySpool implements AutoCloseable {
    private static final int MOST_BUFFERED = 16 << 20;

    private record Block(long position, int length) {}

    private final FileChannel file;
    private final int mostBuffered;
    private final Map<LocalDate, ByteArrayOutputStream> buffers = new HashMap<>();
    private final NavigableMap<LocalDate, List<Block>> blocks = new TreeMap<>();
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

    void add(LocalDate date, byte[] record) throws IOException {
        ByteArrayOutputStream buffer = buffers.computeIfAbsent(date, unused -> new ByteArrayOutputStream());
        buffer.writeBytes(
                ByteBuffer.allocate(Integer.BYTES).putInt(record.length).array());
        buffer.writeBytes(record);
        buffered += record.length;
        if (buffered >= mostBuffered) {
            flush();
        }
    }

    /** Call it after the last record. The earliest first. */
    List<LocalDate> dates() throws IOException {
        flush();
        return List.copyOf(blocks.keySet());
    }

    void forEach(LocalDate date, Consumer<byte[]> action) throws IOException {
        for (Block block : blocks.getOrDefault(date, List.of())) {
            ByteBuffer bytes = ByteBuffer.allocate(block.length());
            while (bytes.hasRemaining()) {
                if (file.read(bytes, block.position() + bytes.position()) < 0) {
                    throw new EOFException("A temporary file is too short");
                }
            }
            for (bytes.flip(); bytes.hasRemaining(); ) {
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

    private void flush() throws IOException {
        for (var buffer : buffers.entrySet()) {
            ByteBuffer bytes = ByteBuffer.wrap(buffer.getValue().toByteArray());
            blocks.computeIfAbsent(buffer.getKey(), unused -> new ArrayList<>())
                    .add(new Block(file.position(), bytes.remaining()));
            while (bytes.hasRemaining()) {
                file.write(bytes);
            }
        }
        buffers.clear();
        buffered = 0;
    }
}
