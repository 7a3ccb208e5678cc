package org.tidewatch.sink.series;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.report.Disclosure;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.time.Grain;
import org.tidewatch.sink.database.Transaction;

/** Writes rows to the table {@code signal}, many in a statement, with the result that one after another would have. */
final class SignalUpserts {
    private static final String UPSERT = """
            insert into signal
            select ?, version, source, language, split, grain, to_timestamp(low / 1000.0), to_timestamp(high / 1000.0),
                revision, stage, coverage, counts::bigint[], authors::bigint[], anonymous::bigint[], reposts::bigint[],
                all_count, all_authors, all_anonymous, all_reposts, custom::jsonb, withheld, scores::bigint[]
            from unnest(?::text[], ?::text[], ?::text[], ?::text[], ?::text[], ?::bigint[], ?::bigint[], ?::bigint[],
                    ?::text[], ?::float8[], ?::text[], ?::text[], ?::text[], ?::text[], ?::bigint[], ?::bigint[],
                    ?::bigint[], ?::bigint[], ?::text[], ?::boolean[], ?::text[])
                given(version, source, language, split, grain, low, high, revision, stage, coverage, counts, authors,
                    anonymous, reposts, all_count, all_authors, all_anonymous, all_reposts, custom, withheld, scores)
            on conflict (data_set, version, source, language, split, grain, bucket_start) do update set
                revision = excluded.revision, stage = excluded.stage, coverage = excluded.coverage,
                counts = excluded.counts, authors = excluded.authors,
                anonymous = excluded.anonymous, reposts = excluded.reposts, custom = excluded.custom,
                withheld = excluded.withheld, scores = excluded.scores,
                population_count = excluded.population_count, population_authors = excluded.population_authors,
                population_anonymous = excluded.population_anonymous, population_reposts = excluded.population_reposts
            where signal.stage <> 'SEALED' and signal.revision <= excluded.revision
            """;

    private record Key(SeriesKey series, Grain grain, long start) {}

    private SignalUpserts() {}

    static void run(Transaction transaction, String dataSetId, List<SignalRow> rows) throws SQLException {
        // One statement cannot change a row twice, so a row's second revision goes in a second statement.
        var rounds = new ArrayList<List<SignalRow>>();
        var revisions = new HashMap<Key, Integer>();
        for (SignalRow row : rows) {
            int round = revisions.merge(
                    new Key(row.series(), row.bucket().grain(), row.bucket().start()), 1, Integer::sum);
            if (round > rounds.size()) {
                rounds.add(new ArrayList<>());
            }
            rounds.get(round - 1).add(row);
        }
        for (List<SignalRow> round : rounds) {
            upsert(transaction, dataSetId, round);
        }
    }

    private static void upsert(Transaction transaction, String dataSetId, List<SignalRow> rows) throws SQLException {
        List<Tally> tallies = rows.stream().map(row -> row.tally().trimmed()).toList();
        var divisions = new HashMap<Slice, String>();
        transaction.update(
                UPSERT,
                dataSetId,
                texts(rows, row -> row.series().version()),
                texts(rows, row -> row.series().slice().source()),
                texts(rows, row -> row.series().slice().language()),
                texts(rows, row -> divisions.computeIfAbsent(row.series().slice(), Slice::division)),
                texts(rows, row -> row.bucket().grain().name()),
                rows.stream().mapToLong(row -> row.bucket().start()).toArray(),
                rows.stream().mapToLong(row -> row.bucket().end()).toArray(),
                rows.stream().mapToLong(SignalRow::revision).toArray(),
                texts(rows, row -> row.stage().name()),
                rows.stream().mapToDouble(SignalRow::coverage).toArray(),
                texts(tallies, tally -> literal(tally.counts())),
                texts(tallies, tally -> literal(tally.authors())),
                texts(tallies, tally -> literal(tally.anonymous())),
                texts(tallies, tally -> literal(tally.reposts())),
                populations(rows, Amount::count),
                populations(rows, Amount::authors),
                populations(rows, Amount::anonymous),
                populations(rows, Amount::reposts),
                texts(rows, row -> CustomTasks.columnOf(row.custom())),
                rows.stream().map(Disclosure::withholds).toArray(Boolean[]::new),
                texts(tallies, tally -> literal(tally.scores())));
    }

    private static <T> @Nullable String[] texts(List<T> items, Function<T, @Nullable String> text) {
        @Nullable String[] texts = new String[items.size()];
        for (int i = 0; i < texts.length; i++) {
            texts[i] = text.apply(items.get(i));
        }
        return texts;
    }

    private static @Nullable Long[] populations(List<SignalRow> rows, ToLongFunction<Amount> figure) {
        @Nullable Long[] figures = new Long[rows.size()];
        for (int i = 0; i < figures.length; i++) {
            Amount population = rows.get(i).population();
            figures[i] = population == null ? null : figure.applyAsLong(population);
        }
        return figures;
    }

    /** An array of arrays would have to be rectangular. */
    private static String literal(long[] values) {
        var text = new StringBuilder("{");
        for (int i = 0; i < values.length; i++) {
            text.append(i == 0 ? "" : ",").append(values[i]);
        }
        return text.append('}').toString();
    }
}
