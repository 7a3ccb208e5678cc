package org.tidewatch.ingest.authors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.tidewatch.ingest.Ties.Account;

/**
 * Finds the one account behind an id and a handle, whatever their letter case. What it learns does not depend on the
 * order of posts: of two accounts that have had one handle, that with the lower digest keeps it.
 */
final class Names {
    private final Map<Long, String> authors = new HashMap<>();
    private final Map<Long, Long> authorByOtherName = new HashMap<>();
    private final Map<Long, Long> idByHandle = new HashMap<>();
    private final Set<Long> handles = new HashSet<>();
    private int revision;

    static long digestOf(String name) {
        return exactDigestOf(name.toLowerCase(Locale.ROOT));
    }

    static long exactDigestOf(String id) {
        return Hashing.farmHashFingerprint64().hashBytes(id.getBytes(UTF_8)).asLong();
    }

    void noteAuthor(long author, String name, Account otherNames) {
        if (authors.putIfAbsent(author, name) == null && idByHandle.containsKey(author)) {
            revision++;
        }
        for (String other : new String[] {otherNames.id(), otherNames.handle()}) {
            if (other != null && !other.equalsIgnoreCase(name)) {
                learn(authorByOtherName, digestOf(other), author);
            }
        }
    }

    void note(Account account) {
        if (account.handle() != null) {
            long handle = digestOf(account.handle());
            handles.add(handle);
            if (account.id() != null) {
                learn(idByHandle, handle, digestOf(account.id()));
            }
        }
    }

    /** A counter that goes up whenever an earlier answer of {@link #resolve} may have become wrong. */
    int revision() {
        return revision;
    }

    /** The digest of the author that has one of these names, or else of an account that wrote nothing here. */
    long resolve(Account account) {
        Long handle = account.handle() == null ? null : digestOf(account.handle());
        Long id = account.id() == null ? idByHandle.get(handle) : Long.valueOf(digestOf(account.id()));
        for (Long name : account.id() == null ? Arrays.asList(handle, id) : Arrays.asList(id, handle)) {
            Long author = authors.containsKey(name) ? name : authorByOtherName.get(name);
            if (author != null) {
                return author;
            }
        }
        return requireNonNull(id == null ? handle : id);
    }

    String nameOf(long author) {
        return requireNonNull(authors.get(author));
    }

    boolean isName(String word) {
        long digest = digestOf(word);
        return handles.contains(digest) || authors.containsKey(digest) || authorByOtherName.containsKey(digest);
    }

    private void learn(Map<Long, Long> known, long name, long account) {
        Long before = known.get(name);
        if (before == null || account < before) {
            known.put(name, account);
            revision++;
        }
    }
}
