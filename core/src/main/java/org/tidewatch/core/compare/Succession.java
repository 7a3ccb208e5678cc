package org.tidewatch.core.compare;

import java.util.Set;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.topic.Query;
import org.tidewatch.core.topic.StreamRules;

/**
 * Two versions of a topic that are to be compared.
 *
 * @param hours the starts of the hours that the earlier one covered. A post that arrived in another may never have been
 *     put to it
 */
public record Succession(SeriesVersion earlier, SeriesVersion later, Set<Long> hours) {
    /** Held posts do not say what another source would have added, and another zone has other days. */
    public static boolean isPossible(SeriesVersion earlier, SeriesVersion later) {
        return !earlier.equals(later)
                && earlier.topic().equals(later.topic())
                && earlier.zone().equals(later.zone())
                && earlier.sources().equals(later.sources());
    }

    boolean keepsQuery() {
        return earlier.query().equals(later.query());
    }

    /** False where a sample leaves some of the held posts of either version unscored. Only its volume can then be compared. */
    boolean scoresTheSamePosts() {
        return (earlier.sample() == null && later.sample() == null)
                || (keepsQuery() && !later.topic().equals(SeriesVersion.ALL_TOPIC));
    }

    /** Whether a source that follows the topics is asked for the same posts. */
    boolean askedAlike() {
        return keepsQuery()
                && (earlier.wordRules().equals(later.wordRules()) || StreamRules.hasOneSpelling(later.query()));
    }

    /** Whether only their gazetteers differ, and their query asks for no place. */
    boolean countsAlike() {
        return earlier.withGazetteer(later.gazetteer()).equals(later)
                && (later.query().isEmpty() || !Query.parse(later.query()).asksForPlaces());
    }

    /** Whether both give every post the same words, language and scores, so that only their queries differ. */
    boolean readAlike() {
        return earlier.population().equals(later.population());
    }
}
