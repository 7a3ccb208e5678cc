package org.tidewatch.ingest;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whom a post is addressed to, as far as its file says so beside the text.
 *
 * @param author the other names of its own account
 * @param accounts those that it mentions, answers or reposts
 * @param posts the ids of what it answers or reposts
 */
public record Ties(Account author, List<Account> accounts, List<String> posts) {
    /** An account by either of its names, or by both. */
    public record Account(@Nullable String id, @Nullable String handle) {
        public static final Account UNKNOWN = new Account(null, null);
    }

    public static final Ties NONE = new Ties(Account.UNKNOWN, List.of(), List.of());

    public Ties {
        accounts = accounts.isEmpty()
                ? accounts
                : accounts.stream()
                        .filter(account -> !account.equals(Account.UNKNOWN))
                        .toList();
    }
}
