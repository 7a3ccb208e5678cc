package org.tidewatch.scorer.image;

import java.nio.file.Path;

/** One image is broken, too large or of an unknown format. The message names the file and the cause. */
public final class UnreadableImage extends Exception {
    private static final long serialVersionUID = 1L;

    public UnreadableImage(Path file, String cause) {
        super(file + ": " + cause);
    }
}
