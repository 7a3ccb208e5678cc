package org.tidewatch.sink.database;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationVersion;
import org.tidewatch.core.Formats;
import org.tidewatch.core.TidewatchException;

/** The store's tables, whose format is the number of their last migration. */
public final class Schema {
    private final Flyway flyway;
    private final MigrationInfo[] migrations;

    /** Refuses a database that a newer release has migrated. */
    public Schema(DataSource source) {
        flyway = Flyway.configure()
                .dataSource(source)
                .locations("classpath:org/tidewatch/sink/migration")
                .failOnMissingLocations(true)
                .load();
        migrations = flyway.info().all();
        applied().ifPresent(format -> Formats.requireKnown("The store", format, newestKnown()));
    }

    public void migrate() {
        flyway.migrate();
    }

    /** Whether an earlier release has made the tables, and they are yet to be migrated. */
    public boolean isOutdated() {
        return applied().filter(format -> format.compareTo(newestKnown()) < 0).isPresent();
    }

    public void requireMigrated() {
        if (Arrays.stream(migrations).anyMatch(migration -> !migration.isApplied())) {
            throw new TidewatchException("The process that is using the store is still starting, or is an older"
                    + " Tidewatch. Try again, or restart it.");
        }
    }

    /** Makes the tables as they were when a backup was made. */
    public void migrateToBackup(String format) {
        var wanted = MigrationVersion.fromVersion(format);
        Formats.requireKnown("The backup's store", wanted, newestKnown());
        if (applied().filter(present -> present.compareTo(wanted) > 0).isPresent()) {
            throw new TidewatchException("The database has the tables of a later release than the backup's."
                    + " Restore into a new database.");
        }
        Flyway.configure()
                .configuration(flyway.getConfiguration())
                .target(wanted)
                .load()
                .migrate();
    }

    private Optional<MigrationVersion> applied() {
        return newest(Arrays.stream(migrations).filter(MigrationInfo::isApplied));
    }

    private MigrationVersion newestKnown() {
        return newest(Arrays.stream(migrations)
                        .filter(migration -> migration.getState().isResolved()))
                .orElseThrow();
    }

    private static Optional<MigrationVersion> newest(Stream<MigrationInfo> some) {
        return some.filter(MigrationInfo::isVersioned)
                .map(MigrationInfo::getVersion)
                .max(Comparator.naturalOrder());
    }
}
