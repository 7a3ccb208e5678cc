package org.tidewatch.runtime.pipeline;

import java.util.List;

/**
 * The posts that name no author, and so are in no count of authors.
 *
 * @param total all the posts that were read
 * @param files those in which no post has one, which is what an author column that was not found looks like
 */
public record MissingAuthors(long posts, long total, List<String> files) {}
