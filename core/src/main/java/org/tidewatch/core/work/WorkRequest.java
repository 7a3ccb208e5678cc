package org.tidewatch.core.work;

import java.util.List;

/**
 * What to do, as a record that is stored as JSON. Another process may read it, so its paths are absolute.
 *
 * @param <R> its result, which is also such a record
 */
public interface WorkRequest<R> {
    Class<R> resultType();

    /** Names it in a list of work. */
    String title();

    /** The files that nothing else needs. Those in a folder of {@link WorkQueue#newInputFolder} go when it ends. */
    default List<PostFile> usesUp() {
        return List.of();
    }
}
