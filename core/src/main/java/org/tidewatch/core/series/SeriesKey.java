package org.tidewatch.core.series;

/**
 * Names a series within its data set.
 *
 * @param version the id of a {@link SeriesVersion}, which names the topic
 */
public record SeriesKey(String version, Slice slice) {
    /** Whether it was counted from an archive, to give a live series its past. */
    public boolean seeded() {
        return version.startsWith(SeriesVersion.SEEDED);
    }
}
