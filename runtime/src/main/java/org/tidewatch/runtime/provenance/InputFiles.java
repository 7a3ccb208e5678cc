package org.tidewatch.runtime.provenance;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.runtime.Resources;

/** A replay's files. Pipes are copied, since hashing and some formats read twice; closing deletes the copies. */
public final class InputFiles implements AutoCloseable {
    static final String STANDARD_INPUT = "-";

    private final List<InputFile> files = new ArrayList<>();
    private final Path copies;

    private InputFiles(Path copies) {
        this.copies = copies;
    }

    /** Takes files and pipes, but no folders, and waits for the end of every pipe. */
    public static InputFiles open(List<Path> paths, Path scratch) {
        var opened = new InputFiles(scratch.resolve("piped-" + UUID.randomUUID()));
        // Posts with no id are told apart by their file's name, so one file must not have two.
        var seen = new HashMap<Path, InputFile>();
        try {
            for (Path path : paths) {
                opened.files.add(seen.computeIfAbsent(placeOf(path), unused -> opened.fileAt(path)));
            }
        } catch (RuntimeException e) {
            opened.close();
            throw e;
        }
        return opened;
    }

    public List<InputFile> list() {
        return files;
    }

    /** Reads every file once more, on another thread. */
    public CompletableFuture<List<Manifest.Input>> startHashing() {
        return CompletableFuture.supplyAsync(
                () -> files.stream().map(InputFile::hash).toList());
    }

    /** To be called when the files are read. One that changed meanwhile has no hash to vouch for it. */
    public List<Manifest.Input> finishHashing(CompletableFuture<List<Manifest.Input>> hashing) {
        List<Manifest.Input> hashed = Resources.await(hashing);
        return IntStream.range(0, files.size())
                .mapToObj(i -> files.get(i).hasChanged() ? hashed.get(i).withoutHash() : hashed.get(i))
                .toList();
    }

    @Override
    public void close() {
        FileUtils.deleteQuietly(copies.toFile());
    }

    private InputFile fileAt(Path path) {
        if (!isPipe(path)) {
            return InputFile.of(path.toString(), path, false);
        }
        String name = isStandardInput(path) ? "standard input" : path.toString();
        try (InputStream in = isStandardInput(path) ? System.in : Files.newInputStream(path)) {
            Path copy = Files.createDirectories(copies).resolve(files.size() + "-input");
            Files.copy(in, copy);
            return InputFile.of(name, copy, true);
        } catch (IOException e) {
            throw new TidewatchException(name + ": cannot be copied to " + copies + ": " + e.getMessage(), e);
        }
    }

    private static Path placeOf(Path path) {
        try {
            return isPipe(path) ? path : path.toRealPath();
        } catch (IOException e) {
            throw new TidewatchException(path + ": cannot be read: " + e.getMessage(), e);
        }
    }

    private static boolean isPipe(Path path) {
        return isStandardInput(path) || !Files.isRegularFile(path);
    }

    private static boolean isStandardInput(Path path) {
        return path.toString().equals(STANDARD_INPUT);
    }
}
