package org.tidewatch.ingest.archive.draft;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.ingest.LinkCard;
import org.tidewatch.ingest.Ties;
import org.tidewatch.ingest.Whereabouts;
import org.tidewatch.ingest.archive.Field;

/**
 * A post's fields as a file spells them.
 *
 * @param values those of the fields that the file has
 * @param idMayBeParents whether the id could be that of the thread, or of the post that was reposted
 * @param original the id of the post that this is a version of, if the format is a platform's own
 */
public record Draft(
        long line,
        Map<Field, String> values,
        boolean idMayBeParents,
        @Nullable String original,
        long version,
        boolean repost,
        Ties ties,
        Whereabouts whereabouts,
        LinkCard card) {

    public String text() {
        return values.getOrDefault(Field.TEXT, "");
    }

    public @Nullable String get(Field field) {
        return values.get(field);
    }

    public Draft withValues(Map<Field, String> others) {
        return new Draft(line, others, idMayBeParents, original, version, repost, ties, whereabouts, card);
    }

    public Draft asRepost() {
        return new Draft(line, values, idMayBeParents, original, version, true, ties, whereabouts, card);
    }

    public Draft withIdOfParent() {
        return new Draft(line, values, true, original, version, repost, ties, whereabouts, card);
    }

    Draft withText(String text) {
        if (text.equals(text())) {
            return this;
        }
        var changed = new EnumMap<Field, String>(Field.class);
        changed.putAll(values);
        changed.put(Field.TEXT, text);
        return withValues(changed);
    }
}
