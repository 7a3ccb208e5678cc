package org.tidewatch.ingest.archive;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Setting;
import org.tidewatch.core.SettingFault;

/**
 * Columns, or dotted JSON paths, that are handed on as the file spells them. A reader notes their cells just before it
 * gives a post, so this works only for a reading without times, where no post is held back. Not thread-safe.
 */
public final class KeptColumns {
    public static final Setting KEEP = new Setting("keep");
    public static final KeptColumns NONE = new KeptColumns(List.of());
    private static final int POSTS_TO_WAIT = 200_000;

    private final List<String> names;
    private final Set<String> unseen;
    private final List<@Nullable String> blank;
    private List<@Nullable String> cells;
    private long posts;

    public KeptColumns(List<String> names) {
        this.names = names;
        this.unseen = new LinkedHashSet<>(names);
        this.blank = Collections.nCopies(names.size(), null);
        this.cells = blank;
    }

    public List<String> names() {
        return names;
    }

    /** {@code cellAt}: by the place of a name; null where the post has no such field. */
    public void note(IntFunction<@Nullable String> cellAt) {
        if (names.isEmpty()) {
            return;
        }
        cells = new ArrayList<>(names.size());
        for (int i = 0; i < names.size(); i++) {
            String cell = cellAt.apply(i);
            if (cell != null) {
                unseen.remove(names.get(i));
            }
            cells.add(cell == null || cell.isEmpty() ? null : cell);
        }
    }

    /** The cells of the post that was just given, with null for an empty one. */
    public List<@Nullable String> take() {
        if (++posts == POSTS_TO_WAIT) {
            requireSeen();
        }
        return cells;
    }

    /** So that a file with no columns does not get the last cells of the one before. */
    void forget() {
        if (!names.isEmpty()) {
            cells = blank;
        }
    }

    /** A misspelt name would otherwise give an empty column. */
    public void requireSeen() {
        if (posts > 0 && !unseen.isEmpty()) {
            throw new SettingFault(
                    KEEP,
                    "%s names '%s', but none of the %d posts read has it; write a nested field as in place.country_code"
                            .formatted(KEEP, unseen.iterator().next(), posts));
        }
    }
}
