package org.tidewatch.scorer.graph;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.FileUtils;
import org.tidewatch.core.TidewatchException;

/**
 * An ONNX model on disk, to be closed once it is loaded. Its weights are in a file of their own, so
 * they never fill the heap and may pass protobuf's limit of 2 GB.
 */
public final class GraphFiles implements AutoCloseable {
    static final String WEIGHTS = "weights";
    private static final int ALIGNMENT = 64;

    private final Path folder;
    private final OutputStream weights;
    private final boolean temporary;
    private long size;

    private GraphFiles() throws IOException {
        folder = Files.createTempDirectory("graph");
        weights = new BufferedOutputStream(Files.newOutputStream(folder.resolve(WEIGHTS)), 1 << 18);
        temporary = true;
    }

    private GraphFiles(Path kept) {
        folder = kept;
        weights = OutputStream.nullOutputStream();
        temporary = false;
    }

    /** One that {@link #copyTo} left there. Closing it deletes nothing. */
    public static GraphFiles keptIn(Path folder) {
        return new GraphFiles(folder);
    }

    public void copyTo(Path kept) {
        try {
            FileUtils.copyDirectory(folder.toFile(), kept.toFile(), false);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static GraphFiles writtenBy(Consumer<GraphFiles> writer) {
        GraphFiles files;
        try {
            files = new GraphFiles();
        } catch (IOException e) {
            throw failure(e);
        }
        try {
            writer.accept(files);
            return files;
        } catch (RuntimeException e) {
            files.close();
            throw e;
        }
    }

    public Path model() {
        return folder.resolve("model.onnx");
    }

    /** The offset at which the next tensor begins. */
    long align() {
        append(new byte[Math.floorMod(-size, ALIGNMENT)]);
        return size;
    }

    void append(byte[] bytes) {
        try {
            weights.write(bytes);
            size += bytes.length;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    void finish(byte[] model) {
        try {
            weights.close();
            Files.write(model(), model);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        if (!temporary) {
            return;
        }
        try {
            weights.close();
        } catch (IOException e) {
            // Only an unfinished file is still open, and what stopped it is being reported.
        }
        List<File> parts = List.of(folder.resolve(WEIGHTS).toFile(), model().toFile());
        parts.forEach(File::delete);
        if (!folder.toFile().delete()) {
            // Windows keeps a file that is mapped.
            folder.toFile().deleteOnExit();
            parts.forEach(File::deleteOnExit);
        }
    }

    private static TidewatchException failure(IOException e) {
        return new TidewatchException(
                "Cannot prepare the model in %s, which needs room for a copy of its weights: %s"
                        .formatted(System.getProperty("java.io.tmpdir"), e.getMessage()),
                e);
    }
}
