package org.tidewatch.core.post;

import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The posts of an archive with their authors, for a study of users. For one use. */
public interface AuthorSource {
    /** Returns the receiver that has had each post exactly once. An edit or a deletion may take a second receiver. */
    <T extends Consumer<AuthoredPost>> T read(Supplier<T> receivers);

    /** After reading: the value that is to be probed, for each account that has one. */
    Map<Long, String> attributes();

    /** After reading: what was given beside the posts. Word vectors are read only for these words. */
    ViewInputs inputs(Set<String> words);

    /** After reading: whether a word is the handle or the id of an account, which is never shown. */
    boolean isName(String word);
}
