package org.tidewatch.core.work;

import java.io.File;
import java.nio.file.Path;
import java.util.List;

/**
 * A file of posts in a request.
 *
 * @param name as the user knows it, and as messages give it
 * @param path absolute
 * @param place what a manifest records: the path, or for a copy an upload's name or {@code -} for a pipe
 */
public record PostFile(String name, String path, String place) {
    public static PostFile at(Path file) {
        String path = file.toAbsolutePath().toString();
        return new PostFile(file.toString(), path, path);
    }

    /** A few words for them all. */
    public static String titleOf(List<PostFile> files) {
        return new File(files.get(0).name()).getName()
                + (files.size() > 1 ? " and " + (files.size() - 1) + " more" : "");
    }
}
