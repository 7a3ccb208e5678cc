package org.tidewatch.ingest.table;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.archive.Archive;
import org.tidewatch.ingest.archive.ReadOptions;

/** The Bluesky accounts that ask not to be shown, as far as some files tell. */
final class FileWishes {
    private final List<Path> files;
    private final ReadOptions options;
    private final Set<String> accounts = new HashSet<>();
    private boolean searched;

    FileWishes(List<Path> files, ReadOptions options) {
        this.files = files;
        this.options = options;
    }

    void note(Item item) {
        if (item instanceof Item.RawConcealment wish) {
            accounts.add(wish.author());
        }
    }

    /** A change of profile may follow the post, so the first post of Bluesky has all files but pipes read ahead. */
    boolean conceal(Item.RawPost post) {
        String author = post.author();
        if (!searched && author != null && author.startsWith("did:")) {
            searched = true;
            files.stream().filter(Files::isRegularFile).forEach(this::search);
        }
        return post.exposure().hidesText() || accounts.contains(author);
    }

    private void search(Path file) {
        try {
            Archive.read(file, options, this::note);
        } catch (TidewatchException e) {
            // The file's own turn reports this, after the posts before the fault.
        }
    }
}
