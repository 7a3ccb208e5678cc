package org.tidewatch.stream.job;

import java.time.Duration;
import java.util.Collection;
import org.apache.flink.state.rocksdb.RocksDBOptionsFactory;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.CompactionStyle;
import org.rocksdb.DBOptions;

/** The options of RocksDB for which Flink has no setting. */
public final class RocksDbTuning implements RocksDBOptionsFactory {
    private static final long serialVersionUID = 1L;

    @Override
    public DBOptions createDBOptions(DBOptions options, Collection<AutoCloseable> toClose) {
        // Each checkpoint adds to the manifest and copies all of it, and by default it grows to a gigabyte.
        return options.setMaxManifestFileSize(256 * 1024);
    }

    @Override
    public ColumnFamilyOptions createColumnOptions(ColumnFamilyOptions options, Collection<AutoCloseable> toClose) {
        return options
                // Each checkpoint writes a tiny file of scattered keys. Levels would rewrite a whole level for every
                // four of them, whereas this merges files of like size.
                .setCompactionStyle(CompactionStyle.UNIVERSAL)
                .setLevel0FileNumCompactionTrigger(10)
                // Freed state leaves the files only when they are merged.
                .setPeriodicCompactionSeconds(Duration.ofDays(1).toSeconds())
                // Nearly every post is new, so nearly every read of the ledger finds nothing.
                .setMemtableWholeKeyFiltering(true)
                .setMemtablePrefixBloomSizeRatio(0.02);
    }
}
