package org.tidewatch.ingest.authors;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.Ties.Account;
import org.tidewatch.ingest.archive.AccountRows;
import org.tidewatch.ingest.archive.content.Lines;
import org.tidewatch.ingest.archive.draft.Drafts;

/** A table with a row for each like: the account, and the post, page or other thing that it liked. */
public final class LikeTable {
    private static final List<String> ITEMS =
            List.of("item", "item_id", "liked", "like_id", "post_id", "tweet_id", "status_id", "page_id", "uri", "url");

    private LikeTable() {}

    /** The digests of each account's items. */
    public static Map<Account, Set<Long>> read(Path file, @Nullable String authorColumn, @Nullable Charset encoding) {
        Lines.requireReadable(file);
        try (Lines lines = Lines.of(file, encoding)) {
            var table = new AccountRows(file, lines, authorColumn);
            String column = ITEMS.stream()
                    .filter(table.header()::contains)
                    .findFirst()
                    .orElseThrow(() -> new TidewatchException(
                            "%s: no column says what was liked. Name it one of %s".formatted(file, ITEMS)));
            var likes = new HashMap<Account, Set<Long>>();
            table.forEach((line, account, cells) -> {
                // An item's id is misspelt by spreadsheets in the same ways as an account's.
                String item = Drafts.authorOf(cells.get(column));
                if (item == null) {
                    throw new TidewatchException("%s:%d: what was liked is missing, or a spreadsheet has rounded its id"
                            .formatted(file, line));
                }
                likes.computeIfAbsent(account, unused -> new HashSet<>()).add(Names.exactDigestOf(item));
            });
            return likes;
        }
    }
}
