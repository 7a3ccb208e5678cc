package org.tidewatch.ingest.archive;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.archive.tools.AccountExports;

/** Finds the files in a folder that may hold posts. */
final class Folders {
    /** What systems, editors, Spark and downloads leave beside the data, and the notes that come with it. */
    private static final Pattern CLUTTER = Pattern.compile(
            "(?is)\\.[^.].*|~\\$.*|.*~|__macosx|_(?:success|metadata|common_metadata|temporary)|thumbs\\.db|desktop\\.ini"
                    + "|(?:readme|licen[cs]e|(?:md5|sha\\d+)sums?)(?:\\.txt)?|.*\\.(?:md|pdf|crc|md5|sha\\d+|torrent)");

    private Folders() {}

    static boolean isClutter(String name) {
        return CLUTTER.matcher(name).matches();
    }

    static List<Path> filesIn(Path folder) {
        var files = new ArrayList<Path>();
        try {
            Files.walkFileTree(
                    folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                        @Override
                        public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
                            return inner.equals(folder) || isWanted(inner)
                                    ? FileVisitResult.CONTINUE
                                    : FileVisitResult.SKIP_SUBTREE;
                        }

                        @Override
                        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                            // A broken link is kept, so that the missing file is reported.
                            if (!attributes.isOther() && isWanted(file)) {
                                files.add(file);
                            }
                            return FileVisitResult.CONTINUE;
                        }

                        @Override
                        public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
                            if (e instanceof FileSystemLoopException || (!file.equals(folder) && !isWanted(file))) {
                                return FileVisitResult.CONTINUE;
                            }
                            throw e;
                        }
                    });
        } catch (IOException e) {
            throw new TidewatchException(folder + ": cannot be listed: " + e.getMessage(), e);
        }
        if (files.isEmpty()) {
            throw new TidewatchException(folder + ": the folder holds no file to read");
        }
        files.sort(null);
        return AccountExports.withoutExtras(files, Path::toString);
    }

    private static boolean isWanted(Path path) {
        return !isClutter(path.getFileName().toString());
    }
}
