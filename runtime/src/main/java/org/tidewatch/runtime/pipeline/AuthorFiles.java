package org.tidewatch.runtime.pipeline;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Setting;
import org.tidewatch.core.SettingFault;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.post.AuthorSource;
import org.tidewatch.core.post.AuthoredPost;
import org.tidewatch.core.time.Span;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Pseudonyms;
import org.tidewatch.ingest.archive.AccountTable;
import org.tidewatch.ingest.archive.Archive;
import org.tidewatch.ingest.archive.Field;
import org.tidewatch.ingest.archive.PersonalColumns;
import org.tidewatch.ingest.archive.ReadOptions;
import org.tidewatch.ingest.authors.AuthorReader;
import org.tidewatch.research.Cancellation;
import org.tidewatch.runtime.provenance.InputFile;
import org.tidewatch.runtime.provenance.InputFiles;

/** Files of posts, read for a study of their users. */
public final class AuthorFiles implements AuthorSource {
    private static final Setting PROBE = new Setting("probe");

    private final List<Path> files;
    private final ReadOptions options;
    private final AuthorReader reader;
    private final Consumer<Item.Reject> rejects;

    /**
     * Reads the table of accounts, if there is one.
     *
     * @param attribute the column to probe: of the accounts if they have it, and otherwise of the posts
     * @param covariates further columns of the accounts
     * @param withContacts whether to read whom each post addresses
     */
    public AuthorFiles(
            List<Path> files,
            ReadOptions options,
            Span span,
            @Nullable Path accounts,
            @Nullable String attribute,
            List<String> covariates,
            boolean withContacts,
            Consumer<Item.Reject> rejects) {
        AccountTable table = accounts == null
                ? AccountTable.NONE
                : AccountTable.read(
                        accounts, options.columns().get(Field.AUTHOR), attribute, covariates, options.encoding());
        this.files = files;
        this.options =
                attribute == null || table.hasAttribute() ? options.withTies() : withAttribute(options, attribute);
        this.reader = new AuthorReader(table, span, withContacts);
        this.rejects = rejects;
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

    public String pseudonymOf(long account, Pseudonyms pseudonyms) {
        return reader.pseudonymOf(account, pseudonyms);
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
