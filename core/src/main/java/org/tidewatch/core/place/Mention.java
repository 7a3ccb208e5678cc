package org.tidewatch.core.place;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.place.Meaning.Need;
import org.tidewatch.core.place.Meaning.Role;

/**
 * A part of a folded text that is spelled like a place.
 *
 * @param meanings those that the text's language allows
 */
record Mention(int start, int end, List<Meaning> meanings) {
    boolean isNoPlace() {
        for (Meaning meaning : meanings) {
            if (meaning.role() == Role.NO_PLACE) {
                return true;
            }
        }
        return false;
    }

    /** Among the meanings with a code, or with none among all. */
    Need leastNeed(int column, @Nullable String code) {
        Need least = Need.NEVER;
        for (Meaning meaning : meanings) {
            if ((code == null || meaning.code().equals(code))
                    && meaning.need(column).compareTo(least) < 0) {
                least = meaning.need(column);
            }
        }
        return least;
    }
}
