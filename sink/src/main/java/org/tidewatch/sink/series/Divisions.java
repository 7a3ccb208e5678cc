package org.tidewatch.sink.series;

import java.sql.SQLException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Slice;
import org.tidewatch.sink.database.Transaction;

/** The values that a data set has had in its open dimensions. The patterns in its sets stand for these. */
final class Divisions {
    private static final String INSERT =
            "insert into division select ?, * from unnest(?::text[], ?::text[]) on conflict do nothing";

    private Divisions() {}

    /** Notes each divided slice under its pattern. */
    static void insert(Transaction transaction, String dataSetId, Stream<Slice> slices) throws SQLException {
        insert(transaction, dataSetId, slices.filter(Slice::divided), Slice::pattern);
    }

    /** Also lets those of a set's slices that are no patterns stand for themselves. */
    static void insertMembers(Transaction transaction, String dataSetId, Set<Slice> slices) throws SQLException {
        List<Slice> named = slices.stream().filter(slice -> !slice.hasEach()).toList();
        insert(transaction, dataSetId, named.stream());
        insert(transaction, dataSetId, named.stream(), slice -> slice);
    }

    /** For every open dimension, in order. */
    static Map<Dimension, List<String>> valuesOf(Transaction transaction, String dataSetId) throws SQLException {
        List<Slice> slices = transaction.list(
                "select distinct split collate \"C\" from division where data_set = ? order by 1",
                row -> Slice.ofDivision(Slice.ANY, Slice.ANY, row.getString(1)),
                dataSetId);
        var values = new EnumMap<Dimension, List<String>>(Dimension.class);
        for (Dimension dimension : Dimension.OPEN) {
            values.put(
                    dimension,
                    slices.stream()
                            .map(slice -> slice.valueIn(dimension))
                            .filter(value -> !value.equals(Slice.ANY))
                            .distinct()
                            .toList());
        }
        return values;
    }

    private static void insert(
            Transaction transaction, String dataSetId, Stream<Slice> slices, UnaryOperator<Slice> patternOf)
            throws SQLException {
        List<Slice> distinct = slices.distinct().toList();
        if (!distinct.isEmpty()) {
            transaction.update(
                    INSERT,
                    dataSetId,
                    distinct.stream().map(patternOf).map(Slice::division).toArray(String[]::new),
                    distinct.stream().map(Slice::division).toArray(String[]::new));
        }
    }
}
