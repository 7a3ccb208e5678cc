package org.tidewatch.ingest.table;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Setting;
import org.tidewatch.core.SettingFault;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.table.TextSource;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Texts;
import org.tidewatch.ingest.archive.Archive;
import org.tidewatch.ingest.archive.Findings;
import org.tidewatch.ingest.archive.KeptColumns;
import org.tidewatch.ingest.archive.ReadOptions;
import org.tidewatch.ingest.archive.content.Lines;

/**
 * Post files, and files of one text a line.
 *
 * @param files may include {@link #STANDARD_INPUT}
 * @param asPosts reads standard input and .txt files as post files too
 * @param keep the columns whose cells go with each post
 * @param rejects hears of each line that cannot be read
 */
public record TextFiles(
        List<Path> files, boolean asPosts, ReadOptions options, List<String> keep, Consumer<Item.Reject> rejects)
        implements TextSource {
    public static final Path STANDARD_INPUT = Path.of("-");
    private static final Pattern TEXTS = Pattern.compile("(?is).*\\.txt(?:\\.(?:gz|bz2|xz|zst))?");

    private record PostText(Item.RawPost post, boolean concealed, List<@Nullable String> cells) implements Text {
        @Override
        public boolean repost() {
            return post.repost();
        }

        @Override
        public String id() {
            return post.id();
        }

        @Override
        public Passage passage() {
            return Texts.passageOf(Texts.isPlaceholder(post.text()) ? "" : post.text(), post.language())
                    .concealedIf(concealed);
        }
    }

    /** Whether its name says that it has one text a line. */
    public static boolean holdsTexts(Path file) {
        return TEXTS.matcher(file.toString()).matches();
    }

    @Override
    public void read(Consumer<Text> posts, Runnable onPause) {
        var kept = new KeptColumns(keep);
        var wishes = new FileWishes(files, options);
        Consumer<Item> items = item -> {
            wishes.note(item);
            if (item instanceof Item.RawPost post) {
                posts.accept(new PostText(post, wishes.conceal(post), kept.take()));
            } else if (item instanceof Item.Reject reject) {
                rejects.accept(reject);
            }
        };
        files.forEach(file -> read(file, items, kept, onPause));
        kept.requireSeen();
    }

    private void read(Path file, Consumer<Item> items, KeptColumns kept, Runnable onPause) {
        boolean piped = file.equals(STANDARD_INPUT);
        if (!asPosts && (piped || holdsTexts(file))) {
            if (!keep.isEmpty()) {
                throw new SettingFault(
                        KeptColumns.KEEP,
                        "%s is read as one text a line, so it has no column for %s to name. If it is a table, add %s"
                                .formatted(piped ? "Standard input" : file, KeptColumns.KEEP, new Setting("posts")));
            }
            try (Lines lines = piped
                    ? new Lines("standard input", System.in, options.encoding())
                    : Lines.of(file, options.encoding())) {
                Archive.readTexts(lines, item -> {
                    items.accept(item);
                    if (!lines.ready()) {
                        onPause.run();
                    }
                });
            }
        } else if (piped) {
            Archive.read("standard input", System.in, options, items, Findings.keeping(kept));
        } else {
            Archive.read(file, options, items, Findings.keeping(kept));
        }
    }
}
