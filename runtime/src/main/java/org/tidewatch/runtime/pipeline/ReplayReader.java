package org.tidewatch.runtime.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.post.SyntheticPosts;
import org.tidewatch.core.time.Span;
import org.tidewatch.core.work.WorkFailure;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Texts;
import org.tidewatch.ingest.archive.Archive;
import org.tidewatch.ingest.archive.ArchiveDays;
import org.tidewatch.ingest.archive.Findings;
import org.tidewatch.runtime.provenance.InputFile;
import org.tidewatch.runtime.provenance.ReplaySettings;

/** Reads a replay's files and notes their days. A post outside the period comes out as filtered. */
public final class ReplayReader {
    private final ReplaySettings settings;
    private final ArchiveDays days;
    private final Span period;
    private final List<String> filesWithoutAuthors = new ArrayList<>();
    private long posts;
    private long authored;
    private boolean synthetic;

    public ReplayReader(ReplaySettings settings) {
        this.settings = settings;
        this.days = new ArchiveDays(settings.calendar());
        this.period = settings.period().in(settings.calendar());
    }

    public void read(InputFile file, Consumer<Item> items, Findings findings) {
        long postsBefore = posts;
        long authoredBefore = authored;
        Consumer<Item> reading = item -> {
            if (Thread.interrupted()) {
                throw new CancellationException();
            }
            days.note(item);
            Item admitted = admitted(item, file);
            if (admitted instanceof Item.RawPost post && !Texts.isPlaceholder(post.text())) {
                posts++;
                synthetic |= SyntheticPosts.isId(post.id());
                authored += post.author() == null ? 0 : 1;
            }
            items.accept(admitted);
        };
        try {
            days.endFile(Archive.read(file.path(), settings.reading(), reading, findings)
                    .orElse(null));
        } catch (TidewatchException e) {
            TidewatchException named = WorkFailure.of(e).reworded(file::named).toException();
            named.initCause(e);
            throw named;
        } finally {
            if (posts > postsBefore && authored == authoredBefore) {
                filesWithoutAuthors.add(file.named(file.path().toString()));
            }
        }
    }

    /** The data set, marked as synthetic if a drill's post has been read. */
    DataSet labelled(DataSet dataSet) {
        return synthetic ? dataSet.asSynthetic() : dataSet;
    }

    /** Those of the files read so far. */
    public MissingAuthors missingAuthors() {
        return new MissingAuthors(posts - authored, posts, List.copyOf(filesWithoutAuthors));
    }

    /**
     * Those of the files read so far.
     *
     * @throws TidewatchException if the period has no post
     */
    public ReplayDays days() {
        return ReplayDays.of(days, settings);
    }

    /** Deletions pass whenever they were made, so that a period shows what the whole archive would. */
    private Item admitted(Item item, InputFile file) {
        if (item instanceof Item.RawPost post) {
            long time = Objects.requireNonNull(post.time()).toEpochMilli();
            return time >= period.from() && time < period.to() ? post : new Item.Filtered();
        }
        return file.named(item);
    }
}
