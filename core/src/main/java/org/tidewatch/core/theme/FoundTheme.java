package org.tidewatch.core.theme;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.coordination.Coordination;

/**
 * What is kept of a {@link Theme}. It holds no post and no author. Where only a share of the period's posts was read, its
 * posts and authors are estimates for all of them, while its mix, query and finding count those that were read.
 *
 * @param id begins with a letter, so that no reader of a table takes it for a number
 * @param query null for an hour, for a theme with no words, and in a replay that keeps no sample
 * @param coordination null for an hour, and for a theme that is not emerging in a replay that keeps no sample
 */
public record FoundTheme(
        String id,
        int rank,
        List<String> words,
        long posts,
        long authors,
        @Nullable Double expectedAuthors,
        boolean emerging,
        double strength,
        ThemeMix mix,
        @Nullable ThemeQuery query,
        @Nullable Coordination coordination) {

    /** What every id matches, in Java and in PostgreSQL. */
    public static final String ID = "t[0-9a-f]{12}";
}
