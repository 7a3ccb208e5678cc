package org.tidewatch.ingest.authors;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.tidewatch.core.post.Masks;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Ties.Account;

/** Turns a post's mentions, and what it answers or reposts, into accounts. */
final class Contacts {
    /** Stands for the author of an id that several authors' posts have, as row numbers do. */
    private static final Long AMBIGUOUS = 0L;

    private final Names names;
    private final Map<Long, Long> authorByPost = new HashMap<>();
    private boolean refersToPosts;

    Contacts(Names names) {
        this.names = names;
    }

    /** In a repost, only the mention after "RT" counts, since the original's author wrote the others. */
    static List<Account> namedIn(Item.RawPost post) {
        List<String> handles = Masks.handlesIn(post.text());
        if (handles.isEmpty()) {
            return post.ties().accounts();
        }
        var accounts = new ArrayList<>(post.ties().accounts());
        if (!post.repost()) {
            handles.forEach(handle -> accounts.add(new Account(null, handle)));
        } else if (post.text().startsWith("RT @" + handles.get(0))) {
            accounts.add(new Account(null, handles.get(0)));
        }
        return accounts;
    }

    /** A repost's contacts and its original. Where the file has no id of the original, its text stands for it. */
    static List<Long> repostedBy(Item.RawPost repost, List<Long> contacts) {
        String original = repost.original() != null
                ? repost.original()
                : repost.ties().posts().stream().findFirst().orElse(repost.text());
        var reposted = new ArrayList<>(contacts);
        if (!original.isBlank()) {
            reposted.add(Names.exactDigestOf("\n" + original));
        }
        return reposted;
    }

    void note(Item.RawPost post, long author) {
        refersToPosts |= !post.ties().posts().isEmpty();
        noteId(post.id(), author);
        // Reddit's replies name their parent with a prefix such as t1_, which the identity has and the id lacks.
        if (!post.identity().equals(post.id()) && post.identity().indexOf('\n') < 0) {
            noteId(post.identity(), author);
        }
    }

    /** Whether some contacts are known only once every post has been noted. */
    boolean refersToPosts() {
        return refersToPosts;
    }

    List<Long> of(Item.RawPost post, List<Account> named, long author) {
        if (named.isEmpty() && post.ties().posts().isEmpty()) {
            return List.of();
        }
        var contacts = new HashSet<Long>();
        named.forEach(account -> contacts.add(names.resolve(account)));
        for (String id : post.ties().posts()) {
            Long bare = authorByPost.getOrDefault(Names.exactDigestOf(id.replaceFirst("^t[13]_", "")), AMBIGUOUS);
            contacts.add(authorByPost.getOrDefault(Names.exactDigestOf(id), bare));
        }
        contacts.remove(AMBIGUOUS);
        contacts.remove(author);
        return List.copyOf(contacts);
    }

    private void noteId(String id, long author) {
        authorByPost.merge(Names.exactDigestOf(id), author, (one, other) -> one.equals(other) ? one : AMBIGUOUS);
    }
}
