package org.tidewatch.ingest.archive.draft;

import org.jspecify.annotations.Nullable;
import org.tidewatch.ingest.Ties;

/**
 * A post's fields as a file spells them.
 *
 * @param idMayBeParents whether the id could be that of the thread
 * @param original the id of the post that this is a version of, if the format is a platform's own
 */
public record Draft(
        long line,
        String text,
        @Nullable String time,
        @Nullable String id,
        boolean idMayBeParents,
        @Nullable String original,
        long version,
        @Nullable String author,
        @Nullable String language,
        boolean repost,
        @Nullable String split,
        Ties ties) {

    Draft withText(String other) {
        return new Draft(
                line, other, time, id, idMayBeParents, original, version, author, language, repost, split, ties);
    }

    Draft asRepost() {
        return new Draft(line, text, time, id, idMayBeParents, original, version, author, language, true, split, ties);
    }
}
