package org.tidewatch.runtime.themes;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.Json;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.theme.EmbeddedPost;
import org.tidewatch.core.theme.ThemeDay;
import org.tidewatch.core.theme.ThemeRecords;
import org.tidewatch.runtime.embedded.Services;

/** The posts that a replay has passed to its themes topic, sorted on disk by topic and day. */
final class PassedPosts implements AutoCloseable {
    private final DaySpool spool;

    /** Reads the days that are wanted from Kafka. */
    PassedPosts(Services services, DataSet dataSet, Predicate<LocalDate> wanted) throws IOException {
        spool = new DaySpool(services.folder().scratch());
        try {
            ThemesTopic.copy(services, dataSet, wanted, spool);
        } catch (IOException | RuntimeException e) {
            spool.close();
            throw e;
        }
    }

    /** The earliest first. */
    List<LocalDate> dates(SeriesVersion version) throws IOException {
        return spool.dates(version.id());
    }

    /** A random share of those that stand after the day's last record. */
    List<EmbeddedPost> of(SeriesVersion version, LocalDate date, double share) throws IOException {
        var byId = new HashMap<String, EmbeddedPost>();
        spool.forEach(version.id(), date, record -> {
            EmbeddedPost post = ThemeRecords.postOf(record);
            if (post != null && (share == 1 || EmbeddedPost.drawOf(post.time(), post.text()) < share)) {
                byId.put(post.id(), post);
            } else {
                byId.remove(ThemeRecords.idOf(record));
            }
        });
        return List.copyOf(byId.values());
    }

    /** Remembers a theme's posts, for the explanation of its alert. */
    void keep(SeriesVersion version, LocalDate date, ThemeDay.Members members) throws IOException {
        spool.add(version.id() + " " + members.theme(), date, Json.write(members));
    }

    Optional<ThemeDay.Members> membersOf(SeriesVersion version, LocalDate date, String theme) throws IOException {
        var kept = new ArrayList<ThemeDay.Members>();
        spool.forEach(version.id() + " " + theme, date, record -> kept.add(Json.read(record, ThemeDay.Members.class)));
        return kept.stream().findFirst();
    }

    @Override
    public void close() throws IOException {
        spool.close();
    }
}
