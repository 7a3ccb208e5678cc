package org.tidewatch.ingest.authors;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Setting;
import org.tidewatch.core.SettingFault;
import org.tidewatch.core.post.AuthoredPost;
import org.tidewatch.core.post.PlainText;
import org.tidewatch.core.time.Span;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Pseudonyms;
import org.tidewatch.ingest.Texts;
import org.tidewatch.ingest.Ties.Account;
import org.tidewatch.ingest.archive.AccountTable;

/**
 * Gives the last version of each post that was not deleted. The archive is read a second time if a later line changes
 * an earlier one: by an edit, a deletion, a wish not to be shown, or by naming the account behind a handle. An instance
 * is used once.
 */
public final class AuthorReader {
    static final Setting PROBE = new Setting("probe");

    private final AccountTable accounts;
    private final Span span;
    private final boolean withContacts;
    private final Names names = new Names();
    private final Contacts contacts = new Contacts(names);
    private final StandingPosts standing = new StandingPosts();
    private final Set<Long> concealing = new HashSet<>();
    private final int revisionAtStart;
    private Attributes attributes = new Attributes();
    private long withoutAuthor;
    private long concealed;

    /** Posts outside the span are passed over. Deletions hold whenever they were made. */
    public AuthorReader(AccountTable accounts, Span span, boolean withContacts) {
        this.accounts = accounts;
        this.span = span;
        this.withContacts = withContacts;
        accounts.rows().forEach(row -> names.note(row.account()));
        revisionAtStart = names.revision();
    }

    /**
     * Returns the receiver that was given each remaining post once.
     *
     * @param archive gives all of its items, each time that it is called
     * @param rejects hears of each unreadable input once
     */
    public <T extends Consumer<AuthoredPost>> T read(
            Consumer<Consumer<Item>> archive, Supplier<T> receivers, Consumer<Item.Reject> rejects) {
        return readFirst(archive, receivers.get(), rejects).orElseGet(() -> readAgain(archive, receivers.get()));
    }

    /** How many posts were left out because they have no author. */
    public long withoutAuthor() {
        return withoutAuthor;
    }

    /** How many posts were left out because their authors ask not to be shown. */
    public long concealed() {
        return concealed;
    }

    /** The digest of the author that has one of these names. To be asked once the posts have been read. */
    public long accountOf(Account account) {
        return names.resolve(account);
    }

    public String pseudonymOf(long account, Pseudonyms pseudonyms) {
        return pseudonyms.ofUser(names.nameOf(account));
    }

    /** Whether a word is the handle or the id of an account that writes or is named here. */
    public boolean isName(String word) {
        return names.isName(word);
    }

    /** The attribute of each account that has one: from the table of accounts if it has it, or else from the posts. */
    public Map<Long, String> attributes() {
        if (!accounts.hasAttribute()) {
            return attributes.byAuthor();
        }
        var values = new HashMap<Long, String>();
        for (AccountTable.Row row : accounts.rows()) {
            String before = row.attribute() == null ? null : values.put(names.resolve(row.account()), row.attribute());
            if (before != null && !before.equals(row.attribute())) {
                throw new SettingFault(
                        PROBE,
                        "%s:%d: an earlier row gives this account another value of the %s column"
                                .formatted(accounts.name(), row.line(), PROBE));
            }
        }
        return values;
    }

    /** The further cells of each account that the table of accounts has. */
    public Map<Long, List<String>> covariates() {
        return cellsOf(AccountTable.COVARIATES, AccountTable.Row::covariates);
    }

    /** The profile fields of each account that the table of accounts has. */
    public Map<Long, List<String>> fields() {
        return cellsOf(AccountTable.PROFILE, AccountTable.Row::fields);
    }

    private Map<Long, List<String>> cellsOf(Setting setting, Function<AccountTable.Row, List<String>> chosen) {
        var cells = new HashMap<Long, List<String>>();
        for (AccountTable.Row row : accounts.rows()) {
            List<String> before = cells.put(names.resolve(row.account()), chosen.apply(row));
            if (before != null && !before.equals(chosen.apply(row))) {
                throw new SettingFault(
                        setting,
                        "%s:%d: an earlier row gives this account other values of %s"
                                .formatted(accounts.name(), row.line(), setting));
            }
        }
        return cells;
    }

    private <T extends Consumer<AuthoredPost>> Optional<T> readFirst(
            Consumer<Consumer<Item>> archive, T receiver, Consumer<Item.Reject> rejects) {
        archive.accept(item -> {
            standing.noteDeletion(item);
            noteWish(item);
            if (item instanceof Item.RawPost post && counts(post)) {
                note(post, receiver);
            } else if (item instanceof Item.Reject reject) {
                rejects.accept(reject);
            }
        });
        return needsAnotherReading() ? Optional.empty() : Optional.of(receiver);
    }

    private <T extends Consumer<AuthoredPost>> T readAgain(Consumer<Consumer<Item>> archive, T receiver) {
        attributes = new Attributes();
        withoutAuthor = 0;
        concealed = 0;
        archive.accept(item -> {
            if (item instanceof Item.RawPost post && counts(post) && standing.take(post)) {
                handOn(post, withContacts ? Contacts.namedIn(post) : List.of(), receiver);
            }
        });
        return receiver;
    }

    /** The wish is the account's, so it holds for all of its posts, whenever it was made. */
    private void noteWish(Item item) {
        if (item instanceof Item.RawConcealment wish) {
            concealing.add(Names.digestOf(wish.author()));
        } else if (item instanceof Item.RawPost post && post.exposure().hidesText() && post.author() != null) {
            concealing.add(Names.digestOf(post.author()));
        }
    }

    private void note(Item.RawPost post, Consumer<AuthoredPost> receiver) {
        List<Account> named = Contacts.namedIn(post);
        named.forEach(names::note);
        String author = authorOf(post);
        if (author != null) {
            long account = Names.digestOf(author);
            names.noteAuthor(account, author, post.ties().author());
            if (withContacts) {
                contacts.note(post, account);
            }
        }
        if (standing.note(post) && !needsAnotherReading()) {
            handOn(post, named, receiver);
        }
    }

    private boolean needsAnotherReading() {
        return standing.overturned()
                || !concealing.isEmpty()
                || (withContacts && (contacts.refersToPosts() || names.revision() > revisionAtStart));
    }

    private void handOn(Item.RawPost post, List<Account> named, Consumer<AuthoredPost> receiver) {
        String author = authorOf(post);
        if (author == null) {
            withoutAuthor++;
            return;
        }
        long account = Names.digestOf(author);
        if (concealing.contains(account)) {
            concealed++;
            receiver.accept(AuthoredPost.concealedBy(account));
            return;
        }
        attributes.note(account, AccountTable.valueOf(post.split()));
        List<Long> addressed = withContacts ? contacts.of(post, named, account) : List.of();
        receiver.accept(new AuthoredPost(
                account,
                timeOf(post),
                post.repost() ? "" : PlainText.of(post.text()),
                addressed,
                withContacts && post.repost() ? Contacts.repostedBy(post, addressed) : List.of(),
                false));
    }

    private boolean counts(Item.RawPost post) {
        return timeOf(post) >= span.from() && timeOf(post) < span.to() && !Texts.isPlaceholder(post.text());
    }

    static @Nullable String authorOf(Item.RawPost post) {
        return post.author() == null || Texts.isPlaceholder(post.author()) ? null : post.author();
    }

    static long timeOf(Item.RawPost post) {
        return post.time() == null ? 0 : post.time().toEpochMilli();
    }
}
