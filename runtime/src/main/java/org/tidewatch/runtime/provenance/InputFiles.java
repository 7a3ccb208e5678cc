package org.tidewatch.runtime.provenance;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.work.PostFile;
import org.tidewatch.runtime.Resources;

/** A replay's files, as they were when it began. Pipes are copied, since hashing and some formats read twice. */
public final class InputFiles implements AutoCloseable {
    static final String STANDARD_INPUT = "-";

    private final List<InputFile> files = new ArrayList<>();
    private final List<PostFile> named;
    private final @Nullable Path copies;

    public InputFiles(List<PostFile> named) {
        this(named, null);
    }

    private InputFiles(List<PostFile> named, @Nullable Path copies) {
        if (named.isEmpty()) {
            throw new TidewatchException("There is no file to read.");
        }
        this.named = named;
        this.copies = copies;
        // Posts with no id are told apart by their file's name, so one file must not have two.
        var seen = new HashMap<Path, InputFile>();
        for (PostFile file : named) {
            files.add(seen.computeIfAbsent(
                    placeOf(file), unused -> InputFile.of(file.name(), Path.of(file.path()), file.place())));
        }
    }

    /** For this process alone. Closing deletes the copies. */
    public static InputFiles open(List<Path> paths, Path scratch) {
        Path copies = scratch.resolve("piped-" + UUID.randomUUID());
        return new InputFiles(gather(paths, () -> copies), copies);
    }

    /**
     * Makes files and pipes, but no folders, readable by another process and more than once. It waits for the end of
     * every pipe.
     *
     * @param newFolder gives a folder for the copies of pipes, if there are any. The caller deletes it
     */
    public static List<PostFile> gather(List<Path> paths, Supplier<Path> newFolder) {
        var copies = new HashMap<Path, PostFile>();
        Path folder = paths.stream().anyMatch(InputFiles::isPipe) ? newFolder.get() : null;
        var files = new ArrayList<PostFile>();
        try {
            for (Path path : paths) {
                files.add(
                        folder == null || !isPipe(path)
                                ? PostFile.at(path)
                                : copies.computeIfAbsent(
                                        path, unused -> copy(path, folder.resolve(files.size() + "-input"))));
            }
        } catch (RuntimeException e) {
            FileUtils.deleteQuietly(folder == null ? null : folder.toFile());
            throw e;
        }
        return files;
    }

    public List<InputFile> list() {
        return files;
    }

    /** As a request names them. */
    public List<PostFile> named() {
        return named;
    }

    @Override
    public void close() {
        if (copies != null) {
            FileUtils.deleteQuietly(copies.toFile());
        }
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

    private static PostFile copy(Path pipe, Path copy) {
        String name = isStandardInput(pipe) ? "standard input" : pipe.toString();
        try (InputStream in = isStandardInput(pipe) ? System.in : Files.newInputStream(pipe)) {
            Files.createDirectories(copy.resolveSibling(""));
            Files.copy(in, copy);
            return new PostFile(name, copy.toAbsolutePath().toString(), STANDARD_INPUT);
        } catch (IOException e) {
            throw new TidewatchException(name + ": cannot be copied to " + copy + ": " + e.getMessage(), e);
        }
    }

    private static Path placeOf(PostFile file) {
        try {
            return Path.of(file.path()).toRealPath();
        } catch (NoSuchFileException e) {
            throw new TidewatchException(file.name() + ": no such file", e);
        } catch (IOException e) {
            throw new TidewatchException(file.name() + ": cannot be read: " + e.getMessage(), e);
        }
    }

    /** A descriptor, such as /dev/stdin, is another file in another process. */
    private static boolean isPipe(Path path) {
        return isStandardInput(path)
                || !Files.isRegularFile(path)
                || path.toAbsolutePath().normalize().toString().matches("/dev/(stdin|fd/.*)|/proc/.*");
    }

    private static boolean isStandardInput(Path path) {
        return path.toString().equals(STANDARD_INPUT);
    }
}
