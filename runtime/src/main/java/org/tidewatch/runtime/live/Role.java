package org.tidewatch.runtime.live;

import java.util.Locale;
import java.util.Set;

/** The parts of a live run. One process may take any of them, since they speak only through Kafka and the store. */
public enum Role {
    /** See {@link IngestRole}. */
    INGEST,
    /** See {@link JobRole}. */
    JOB,
    /** See {@link AlertsRole}. */
    ALERTS,
    /** See {@link SinkRole}. */
    SINK,
    /** The dashboard and the API, which the command starts itself. */
    WEB;

    public static final Set<Role> ALL = Set.of(values());

    /** Whether a second process in this role has to stand by. */
    public boolean isSingle() {
        return this == INGEST || this == JOB || this == ALERTS;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
