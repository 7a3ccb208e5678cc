package org.tidewatch.core.post;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a study of users reads beside the posts. A map is empty if nothing was given for it.
 *
 * @param likes the digests of what each account has liked
 * @param fields each account's cells of the chosen profile fields
 * @param images each account's image files
 * @param wordVectors by folded word
 */
public record ViewInputs(
        Map<Long, Set<Long>> likes,
        Map<Long, List<String>> fields,
        Map<Long, List<Path>> images,
        Map<String, float[]> wordVectors) {}
