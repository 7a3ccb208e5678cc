package org.tidewatch.core.work;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Setting;
import org.tidewatch.core.seed.Seed;

/**
 * Gives the series of a live source their past, from files of the same source.
 *
 * @param source null for the only one
 */
public record SeedRequest(@Nullable String source, List<PostFile> files, ReplayChoices.Reading reading)
        implements WorkRequest<Seed> {
    public static final Setting SOURCE = new Setting("source");

    @Override
    public Class<Seed> resultType() {
        return Seed.class;
    }

    @Override
    public String title() {
        return "Seed " + Objects.requireNonNullElse(source, "the live source") + " from " + PostFile.titleOf(files);
    }

    @Override
    public List<PostFile> usesUp() {
        return files;
    }
}
