package org.tidewatch.core.work;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The work of one state folder. It is kept in the store, and done by whichever process holds the folder, so it outlasts
 * a restart. Work that has ended is forgotten after a week. Safe to use from several threads.
 */
public interface WorkQueue {
    /** Returns the work's id, once the request is durable. */
    long submit(WorkRequest<?> request, String requestedBy);

    /** With its progress, or the reason why it failed. */
    Optional<Work> find(long id);

    /** Newest first. */
    List<Work> list();

    /** Work that is running stops soon after, and leaves no data set. Work that has ended stays as it is. */
    void cancel(long id);

    /** Empty unless the work is done. The type is its request's {@link WorkRequest#resultType}. */
    <R> Optional<R> result(long id, Class<R> type);

    /** The same, for a caller that does not know the kind of work. */
    Optional<Object> result(long id);

    /**
     * Makes a private folder for copies of a request's files, such as uploads. It is deleted once work that
     * {@link WorkRequest#usesUp} a file in it has ended, or after a day in which nothing was written to it or waited
     * for it.
     */
    Path newInputFolder();

    /** The input folder with this last name, if it is still there. The name may be anything that a user sent. */
    Optional<Path> inputFolder(String name);

    void deleteInputFolder(String name);
}
