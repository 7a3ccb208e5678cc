package org.tidewatch.runtime.live;

import java.nio.file.Path;
import java.util.Locale;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.pipeline.Checkpoints;

/** Keeps room for the services to finish what they have begun. Sources resume from their cursors after a pause. */
public record DiskSpace(Path folder, long needed) {
    public static final long RESERVE = 1L << 30;

    /** The extra room needed to resume, so that collection does not stop and start repeatedly at the limit. */
    private static final long MARGIN = RESERVE / 4;

    /** A job that restarts writes a whole checkpoint before it lets go of the last. */
    static DiskSpace toCollect(StateFolder state) {
        return new DiskSpace(state.root(), RESERVE + Checkpoints.bytesIn(state));
    }

    /** Starting needs less room than collecting, since only running services can delete what has expired. */
    public static DiskSpace toStart(StateFolder state) {
        return new DiskSpace(state.root(), MARGIN + Checkpoints.bytesIn(state));
    }

    /** A replay stops while a live run still has ample room, or else while the store can still write. */
    public static DiskSpace toReplay(StateFolder state, boolean besideLiveRun) {
        return new DiskSpace(state.root(), besideLiveRun ? toCollect(state).needed + 2 * MARGIN : MARGIN);
    }

    public boolean isLow() {
        return free() < needed;
    }

    public boolean isAmple() {
        return free() > needed + MARGIN;
    }

    public String complaint() {
        return String.format(
                Locale.ROOT,
                "Only %,d MB are free for %s. Collection waits until there are %,d MB.",
                free() >> 20,
                folder,
                (needed + MARGIN) >> 20);
    }

    public String replayComplaint() {
        return String.format(
                Locale.ROOT,
                "The replay cannot go on, and nothing of it is kept: the disk has %,d MB free, and %,d MB must stay free"
                        + " for the rest of Tidewatch. Posts take more room than a compressed file of them. Free some"
                        + " room, or count fewer posts.",
                free() >> 20,
                needed >> 20);
    }

    private long free() {
        return folder.toFile().getUsableSpace();
    }
}
