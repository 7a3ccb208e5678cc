package org.tidewatch.app.cli.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.AtomicFile;
import org.tidewatch.core.InvalidRequest;
import org.tidewatch.core.Setting;
import org.tidewatch.core.TidewatchException;

/** A file that a long command writes at its end: checked at the start, and never left half written. */
public record OutputFile(String option, Path path) {
    public interface Content<T> {
        void writeTo(T target) throws IOException;
    }

    /** Refuses a name that promises a format other than these. */
    public static OutputFile named(String option, Path path, FileFormat... formats) {
        if (Stream.of(formats).noneMatch(format -> format.suits(path))) {
            throw new InvalidRequest(
                    new Setting(StringUtils.stripStart(option, "-")),
                    "%s %s: the name promises a format that is not written here; name a %s file"
                            .formatted(
                                    option,
                                    path,
                                    Stream.of(formats)
                                            .map(FileFormat::usualEnding)
                                            .collect(Collectors.joining(" or "))));
        }
        return new OutputFile(option, path);
    }

    public static @Nullable OutputFile ifNamed(
            String option, @Nullable Path path, FileFormat format, FileFormat... others) {
        return path == null ? null : named(option, path, ArrayUtils.addFirst(others, format));
    }

    /** Checks those that are named, against the inputs and each other. */
    public static void requireWritable(List<Path> inputs, @Nullable OutputFile... outputs) {
        var taken = new ArrayList<>(inputs);
        for (OutputFile output : outputs) {
            if (output != null) {
                output.requireWritableBeside(taken);
                taken.add(output.path());
            }
        }
    }

    private void requireWritableBeside(List<Path> others) {
        Path folder = path.toAbsolutePath().getParent();
        if (Files.isDirectory(path) || folder == null) {
            throw refusal("is a folder");
        }
        if (!Files.isDirectory(folder)) {
            throw refusal("the folder " + folder + " does not exist");
        }
        if (!Files.isWritable(Files.exists(path) ? path : folder)) {
            throw refusal("permission denied");
        }
        if (others.stream().anyMatch(this::isSameAs)) {
            throw refusal("would overwrite another file of this command");
        }
    }

    public boolean isStandardOutput() {
        return List.of("/dev/stdout", "/dev/fd/1", "/proc/self/fd/1").contains(path.toString());
    }

    public void write(Content<Writer> content) {
        writeAt(draft -> {
            try (Writer writer = Files.newBufferedWriter(draft)) {
                content.writeTo(writer);
            }
        });
    }

    public void writeAt(Content<Path> content) {
        // A device or a pipe, such as /dev/stdout, is written as it is.
        boolean direct =
                isDescriptor() || ((Files.isSymbolicLink(path) || Files.exists(path)) && !Files.isRegularFile(path));
        try {
            if (direct) {
                content.writeTo(path);
            } else {
                Path file = behindLinks();
                AtomicFile.write(file, file.resolveSibling(file.getFileName() + ".partial"), content::writeTo);
            }
        } catch (IOException | UncheckedIOException e) {
            throw refusal("could not be written: " + e.getMessage());
        }
    }

    /** What the shell has opened stays the same file, even where that is a regular one. */
    private boolean isDescriptor() {
        return path.toAbsolutePath().normalize().toString().matches("/dev/std(out|err)|/(dev|proc/\\w+)/fd/\\d+");
    }

    private Path behindLinks() {
        try {
            return Files.isSymbolicLink(path) ? path.toRealPath() : path;
        } catch (IOException e) {
            throw refusal(e.toString());
        }
    }

    private boolean isSameAs(Path other) {
        try {
            return (Files.exists(path) && Files.exists(other))
                    ? Files.isSameFile(path, other)
                    : path.toAbsolutePath()
                            .normalize()
                            .equals(other.toAbsolutePath().normalize());
        } catch (IOException e) {
            throw refusal(e.toString());
        }
    }

    private TidewatchException refusal(String cause) {
        return new TidewatchException(option + " " + path + ": " + cause);
    }
}
