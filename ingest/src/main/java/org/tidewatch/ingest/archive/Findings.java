package org.tidewatch.ingest.archive;

import java.util.List;
import java.util.function.LongSupplier;

/** Hears how a file is read. */
@FunctionalInterface
public interface Findings {
    /** Comes before the first post of each file, member, sheet and JSON format. */
    void layout(Layout layout);

    /** Gives a way to ask how many bytes of the file have been read. */
    default void opened(LongSupplier position) {}

    /** The name of the live source that a file was recorded from. */
    default void recording(String source) {}

    /** The columns of a table, also of one that is then refused. Where no header is found, the cells of its first row. */
    default void columns(List<String> names) {}

    /**
     * Comes once for each way in which a source was not taken as it is spelled.
     *
     * @param how a clause such as "HTML was turned into text"
     */
    default void adjusted(String source, String how) {}

    /** Where to note the cells that the caller wants beside each post. */
    default KeptColumns kept() {
        return KeptColumns.NONE;
    }

    /** Wants nothing else. */
    static Findings keeping(KeptColumns columns) {
        return new Findings() {
            @Override
            public void layout(Layout layout) {}

            @Override
            public KeptColumns kept() {
                return columns;
            }
        };
    }
}
