package org.tidewatch.runtime.pipeline;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Setting;
import org.tidewatch.core.SettingFault;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.post.AuthorSource;
import org.tidewatch.core.post.AuthoredPost;
import org.tidewatch.core.post.ViewInputs;
import org.tidewatch.core.time.Span;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Pseudonyms;
import org.tidewatch.ingest.Ties.Account;
import org.tidewatch.ingest.archive.AccountTable;
import org.tidewatch.ingest.archive.Archive;
import org.tidewatch.ingest.archive.Field;
import org.tidewatch.ingest.archive.PersonalColumns;
import org.tidewatch.ingest.archive.ReadOptions;
import org.tidewatch.ingest.archive.content.Lines;
import org.tidewatch.ingest.authors.AuthorReader;
import org.tidewatch.ingest.authors.ImageFolder;
import org.tidewatch.ingest.authors.LikeTable;
import org.tidewatch.ingest.authors.WordVectorFile;
import org.tidewatch.research.Cancellation;
import org.tidewatch.runtime.provenance.InputFile;
import org.tidewatch.runtime.provenance.InputFiles;

/** Files of posts, read for a study of their users. */
public final class AuthorFiles implements AuthorSource {
    private static final Setting PROBE = new Setting("probe");

    /**
     * The files beside the posts, each of which may be absent.
     *
     * @param columns of the accounts; the attribute is taken from the posts if the accounts lack it
     */
    public record Extras(
            @Nullable Path accounts,
            AccountTable.Wanted columns,
            @Nullable Path likes,
            @Nullable Path images,
            @Nullable Path wordVectors) {
        public Stream<Path> files() {
            return Stream.of(accounts, likes, wordVectors).filter(Objects::nonNull);
        }
    }

    private final List<Path> files;
    private final ReadOptions options;
    private final AuthorReader reader;
    private final Consumer<Item.Reject> rejects;
    private final Map<Account, Set<Long>> likes;
    private final Map<Account, List<Path>> images;
    private final @Nullable Path wordVectors;

    /**
     * Reads the tables of accounts and likes, and lists the images.
     *
     * @param withContacts whether to read whom each post addresses or reposts
     */
    public AuthorFiles(
            List<Path> files,
            ReadOptions options,
            Span span,
            Extras extras,
            boolean withContacts,
            Consumer<Item.Reject> rejects) {
        String authorColumn = options.columns().get(Field.AUTHOR);
        AccountTable table = extras.accounts() == null
                ? AccountTable.NONE
                : AccountTable.read(extras.accounts(), authorColumn, extras.columns(), options.encoding());
        String attribute = extras.columns().attribute();
        this.files = files;
        this.options =
                attribute == null || table.hasAttribute() ? options.withTies() : withAttribute(options, attribute);
        this.reader = new AuthorReader(table, span, withContacts);
        this.rejects = rejects;
        likes = extras.likes() == null ? Map.of() : LikeTable.read(extras.likes(), authorColumn, options.encoding());
        images = extras.images() == null ? Map.of() : ImageFolder.list(extras.images());
        wordVectors = extras.wordVectors();
        if (wordVectors != null) {
            Lines.requireReadable(wordVectors);
        }
    }

    @Override
    public <T extends Consumer<AuthoredPost>> T read(Supplier<T> receivers) {
        try (var inputs = InputFiles.open(files, FileUtils.getTempDirectory().toPath())) {
            return reader.read(items -> inputs.list().forEach(file -> readFile(file, items)), receivers, rejects);
        }
    }

    @Override
    public Map<Long, String> attributes() {
        return reader.attributes();
    }

    @Override
    public ViewInputs inputs(Set<String> words) {
        return new ViewInputs(
                byAuthor(likes, HashSet::new),
                reader.fields(),
                byAuthor(images, ArrayList::new),
                wordVectors == null ? Map.of() : WordVectorFile.read(wordVectors, words));
    }

    @Override
    public boolean isName(String word) {
        return reader.isName(word);
    }

    /** By account, once the posts have been read. */
    public Map<Long, List<String>> covariates() {
        return reader.covariates();
    }

    /** The posts that were left out for having no author. */
    public long withoutAuthor() {
        return reader.withoutAuthor();
    }

    /** The posts that were left out because their authors ask not to be shown. */
    public long concealed() {
        return reader.concealed();
    }

    public String pseudonymOf(long account, Pseudonyms pseudonyms) {
        return reader.pseudonymOf(account, pseudonyms);
    }

    /** Joins what stands under an author's several names. */
    private <T, C extends Collection<T>> Map<Long, C> byAuthor(Map<Account, C> byName, Supplier<C> empty) {
        var joined = new HashMap<Long, C>();
        byName.forEach((account, things) -> joined.computeIfAbsent(reader.accountOf(account), unused -> empty.get())
                .addAll(things));
        return joined;
    }

    /** The readers take the attribute as they take the column of a split. */
    private static ReadOptions withAttribute(ReadOptions options, String attribute) {
        var columns = new HashMap<>(options.columns());
        columns.put(Field.SPLIT, attribute);
        try {
            return new ReadOptions(
                    columns,
                    options.dateOrder(),
                    options.zone(),
                    options.inputZone(),
                    options.timed(),
                    true,
                    options.encoding());
        } catch (PersonalColumns.Refusal e) {
            throw new SettingFault(
                    PROBE, PROBE + " " + attribute + " names persons or posts. Name an attribute that groups users.");
        }
    }

    private void readFile(InputFile file, Consumer<Item> items) {
        try {
            Archive.read(file.path(), options, item -> {
                Cancellation.check();
                items.accept(file.named(item));
            });
        } catch (TidewatchException e) {
            throw new TidewatchException(
                    Setting.spell(
                            file.named(String.valueOf(e.getMessage())),
                            setting -> (setting.equals(Field.SPLIT.setting()) ? PROBE : setting).toString()),
                    e);
        }
    }
}
