package org.tidewatch.core;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The folder in which the build leaves what every start would work out alike. The launcher names it, if it is current. */
public final class Prepared {
    private Prepared() {}

    public static Optional<Path> find(String name) {
        return Optional.ofNullable(System.getProperty("tidewatch.prepared"))
                .map(folder -> Path.of(folder, name))
                .filter(Files::exists);
    }
}
