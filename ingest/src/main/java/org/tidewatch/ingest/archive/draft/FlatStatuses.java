package org.tidewatch.ingest.archive.draft;

import java.util.List;
import java.util.Objects;
import org.tidewatch.ingest.mastodon.Statuses;

/** Mastodon's statuses as a table or a flat object has them, known by their content and visibility. */
public final class FlatStatuses {
    /** Every name that is read here. */
    public static final List<String> NAMES = List.of("content", "visibility", "spoiler_text");

    private FlatStatuses() {}

    static boolean recognises(Cells cells) {
        return cells.isFilled("visibility") && cells.get("content") != null;
    }

    static boolean isPublic(Cells status) {
        return Statuses.isPublic(String.valueOf(status.get("visibility")));
    }

    static boolean hasKnownVisibility(Cells status) {
        return Statuses.isVisibility(String.valueOf(status.get("visibility")));
    }

    /** A text from another column, such as a translation, is no HTML and stays as it is. */
    static String textOf(Cells status, String text) {
        return text.equals(status.get("content"))
                ? Statuses.textOf(Objects.requireNonNullElse(Drafts.filled(status.get("spoiler_text")), ""), text)
                : text;
    }
}
