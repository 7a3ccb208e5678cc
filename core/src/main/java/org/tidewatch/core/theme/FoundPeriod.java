package org.tidewatch.core.theme;

import java.util.List;
import org.tidewatch.core.time.Bucket;

/**
 * The themes of one topic in one day or hour.
 *
 * @param closed whether its day is over, so that they will not be found again
 * @param judged whether there was enough past for a theme to be emerging
 * @param read how many posts were read. Reposts, concealed posts and posts with no text never are
 * @param shareRead the chance that a post was read; below 1 only on a day with very many
 * @param themes by their rank
 */
public record FoundPeriod(
        Bucket bucket, boolean closed, boolean judged, int read, double shareRead, List<FoundTheme> themes) {

    /** The posts that its themes are a share of. */
    public long posts() {
        return Math.round(read / shareRead);
    }
}
