package org.tidewatch.ingest.authors;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.Strings;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.Ties.Account;

/** A folder with a file {@code ACCOUNT.jpg}, or a folder {@code ACCOUNT} of files, for each id or handle. */
public final class ImageFolder {
    private ImageFolder() {}

    /** Hidden files are passed over. No file is opened. */
    public static Map<Account, List<Path>> list(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new TidewatchException(folder + ": no such folder of images");
        }
        try (Stream<Path> files = Files.walk(folder, 2, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(file -> Files.isRegularFile(file)
                            && !file.getFileName().toString().startsWith("."))
                    .collect(Collectors.groupingBy(file -> ownerOf(folder.relativize(file))));
        } catch (IOException | UncheckedIOException e) {
            throw new TidewatchException(folder + ": cannot be listed: " + e.getMessage(), e);
        }
    }

    private static Account ownerOf(Path file) {
        String first = file.getName(0).toString();
        String name = file.getNameCount() == 1 ? FilenameUtils.removeExtension(first) : first;
        return new Account(null, Strings.CS.removeStart(name, "@"));
    }
}
