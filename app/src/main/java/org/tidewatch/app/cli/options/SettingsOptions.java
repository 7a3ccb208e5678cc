package org.tidewatch.app.cli.options;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.settings.Settings;
import org.tidewatch.core.settings.SettingsFile;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

public final class SettingsOptions {
    @Option(
            names = DataOption.CONFIG,
            paramLabel = "FILE",
            defaultValue = DataOption.DEFAULT_CONFIG,
            description = "The YAML settings file. Default: TIDEWATCH_CONFIG, or none.")
    private @Nullable Path file;

    @Option(
            names = "--source",
            paramLabel = "NAME",
            description = "A source in the file, or a type such as bluesky. Repeatable. Default: all in the file.")
    private List<String> sources = new ArrayList<>();

    @Option(names = SignalOptions.FILE, paramLabel = "FILE", description = SignalOptions.FILE_HELP)
    private List<Path> signals = new ArrayList<>();

    @Mixin
    private PackOption packs;

    /** Reads the file anew at every call. */
    public Settings load() {
        return SettingsFile.load(file, sources, signals, packs.packs(), System.getenv());
    }

    public @Nullable Path file() {
        return file;
    }
}
