package org.tidewatch.ingest.archive.content;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The files beside one that is being read, in its folder or its zip file. */
public interface Neighbours {
    Neighbours NONE = name -> null;

    /** Null if there is no such file. The caller closes it. */
    @Nullable
    Content open(String name) throws IOException;

    static Neighbours of(Path file) {
        return name -> Files.isRegularFile(file.resolveSibling(name)) ? Content.of(file.resolveSibling(name)) : null;
    }
}
