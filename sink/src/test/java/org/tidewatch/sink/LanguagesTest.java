package org.tidewatch.sink;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.UnscoredPosts;
import org.tidewatch.core.time.Grain;
import org.tidewatch.sink.export.CsvTables;
import org.tidewatch.sink.export.Exports;
import org.tidewatch.sink.export.Selection;
import org.tidewatch.sink.export.Table;

class LanguagesTest extends StoreFixture {
    private final SignalRow monday = row(ALL, "2021-01-04", 1, Stage.SEALED, 50);
    private final SignalRow tuesday = row(ALL, "2021-01-05", 1, Stage.SEALED, 50);

    @Test
    void theUnscoredPostsOfChosenDaysAreSummedAtTheirHighestRevisions() {
        write(monday, tuesday, in("tr", monday));
        write(
                new UnscoredPosts(whole(ALL), monday.bucket(), 2, Map.of("tr", 3L, "ko", 4L)),
                new UnscoredPosts(whole(ALL), tuesday.bucket(), 1, Map.of("tr", 5L)),
                new UnscoredPosts(whole(CAPITOL), tuesday.bucket(), 1, Map.of("tr", 1L)));
        write(new UnscoredPosts(whole(ALL), monday.bucket(), 1, Map.of("tr", 99L)));

        assertThat(unscoredIn(Slice.ALL)).containsExactly(entry("tr", 8L), entry("ko", 4L));
        assertThat(unscoredIn(Slice.ofLanguage("tr"))).containsExactly(entry("tr", 3L));
        assertThat(unscoredIn(Slice.ofLanguage("de"))).isEmpty();
    }

    @Test
    void aReplaysLanguagesAreExportedOnlyOnRequest() throws IOException {
        write(monday, in("tr", monday), in("de", monday));
        assertThat(store.languages().withSeries(ID)).containsExactly("de", "tr");

        var plain = new Exports(store, stored());
        var byLanguage = new Exports(store, stored(), Set.of(Dimension.LANGUAGE));
        assertThat(csv(plain.replaySignals())).containsOnlyOnce(",all,posts,").doesNotContain("language");
        assertThat(csv(plain.signals(Selection.EVERY_DAY))).containsOnlyOnce(",all,posts,");
        assertThat(csv(byLanguage.replaySignals())).contains(",version,language", ",de", ",tr");
        assertThat(csv(byLanguage.signals(Selection.EVERY_DAY))).contains(",de,", ",tr,");
    }

    @Test
    void aVersionKeepsItsIdentifier() {
        Plan identified = PLAN.identifiedBy("1-abc");
        store.dataSets().adopt(ID, identified);
        assertThat(stored().versionsOf("all"))
                .containsExactly(ALL, identified.versions().get(0));
    }

    private Map<String, Long> unscoredIn(Slice slice) {
        return store.languages().unscoredIn(ID, store.signals().of(ID, "all", slice, Grain.DAY, ALWAYS));
    }

    private static SignalRow in(String language, SignalRow whole) {
        var series = new SeriesKey(whole.series().version(), Slice.ofLanguage(language));
        return new SignalRow(series, whole.bucket(), 1, Stage.SEALED, 1, whole.tally(), whole.population());
    }

    private static String csv(Table<?> table) throws IOException {
        var text = new StringWriter();
        CsvTables.write(table, text);
        return text.toString();
    }
}
