package org.tidewatch.stream.alerts;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Records;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.series.BucketCoverage;
import org.tidewatch.core.series.CoveredSeries;
import org.tidewatch.core.series.SeriesSet;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;

/** The coverage of the buckets in {@link History}, and the sets that it names. It shares that store, as {@link KeptHandovers} does. */
final class KeptCoverage {
    private static final String BUCKET = "C";
    private static final String SET = "S";

    private final KeyValueStore<String, byte[]> store;
    private final Map<String, SeriesSet> decoded = new HashMap<>();

    KeptCoverage(KeyValueStore<String, byte[]> store) {
        this.store = store;
    }

    void put(SeriesSet set) {
        store.put(SET + set.id(), Records.write(set));
    }

    void put(BucketCoverage coverage) {
        String beside = coverage.seeded() ? " " + coverage.parts().get(0).set() : "";
        store.put(keyOf(coverage.bucket()) + beside, Records.write(coverage));
    }

    @Nullable
    BucketCoverage of(Bucket bucket) {
        byte[] kept = store.get(keyOf(bucket));
        return kept == null ? null : Records.read(kept, BucketCoverage.class);
    }

    List<CoveredSeries> seriesIn(Bucket bucket) {
        BucketCoverage coverage = of(bucket);
        return coverage == null ? List.of() : coverage.resolve(this::setNamed);
    }

    /** In time order. */
    List<CoveredSeries> seriesIn(Grain grain) {
        var covered = new ArrayList<CoveredSeries>();
        try (var all = store.range(prefixOf(grain, 0), prefixOf(grain, Long.MAX_VALUE))) {
            all.forEachRemaining(entry -> covered.addAll(
                    Records.read(entry.value, BucketCoverage.class).resolve(this::setNamed)));
        }
        return covered;
    }

    /** Returns whether there was anything to forget. */
    boolean forget(Grain grain, long before) {
        return History.deleteRange(store, prefixOf(grain, 0), prefixOf(grain, before));
    }

    /** Zero while there is none. */
    long endOfLastDay() {
        try (var days = store.reverseRange(prefixOf(Grain.DAY, 0), prefixOf(Grain.DAY, Long.MAX_VALUE))) {
            return days.hasNext()
                    ? Records.read(days.next().value, BucketCoverage.class)
                            .bucket()
                            .end()
                    : 0;
        }
    }

    private SeriesSet setNamed(String id) {
        return decoded.computeIfAbsent(id, unused -> {
            byte[] kept = store.get(SET + id);
            if (kept == null) {
                throw new TidewatchException("Detection was sent the coverage of series that it was never told of ("
                        + id + "). Its state in Kafka is incomplete.");
            }
            return Records.read(kept, SeriesSet.class);
        });
    }

    /** The days of two zones may start together and end apart. */
    private static String keyOf(Bucket bucket) {
        return prefixOf(bucket.grain(), bucket.start()) + bucket.end();
    }

    private static String prefixOf(Grain grain, long start) {
        return BUCKET + History.prefixOf(grain, start);
    }
}
