package org.tidewatch.core.work;

import java.nio.file.Path;
import java.util.List;

/**
 * A file of posts in a request.
 *
 * @param name as the user knows it, and as messages give it
 * @param path absolute
 * @param copy whether it is a copy of a pipe or an upload, whose place a manifest does not record
 */
public record PostFile(String name, String path, boolean copy) {
    public static PostFile at(Path file) {
        return new PostFile(file.toString(), file.toAbsolutePath().toString(), false);
    }

    /** A few words for them all. */
    public static String titleOf(List<PostFile> files) {
        return Path.of(files.get(0).name()).getFileName()
                + (files.size() > 1 ? " and " + (files.size() - 1) + " more" : "");
    }
}
