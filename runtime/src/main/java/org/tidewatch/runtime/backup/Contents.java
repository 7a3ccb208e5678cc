package org.tidewatch.runtime.backup;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.sink.dump.StoreLayout;

/**
 * What a backup says of itself. The backup is a ZIP file, and this is one of its members.
 *
 * @param tidewatch the release that made it
 * @param created an instant, as ISO 8601 writes it
 * @param full false if it holds the results alone
 * @param externalKafka how far each topic had come; null if the backup holds the embedded Kafka's files, or needs none
 * @param origin null in a backup of release 0.1.0, and in one that an upgrade made for it
 * @param sha256 of every other member, by its name
 */
public record Contents(
        int format,
        String tidewatch,
        String created,
        boolean full,
        StoreLayout store,
        @Nullable Map<String, String> externalKafka,
        @Nullable Origin origin,
        Map<String, String> sha256) {
    static final int FORMAT = 1;
    static final String NAME = "tidewatch-backup.json";

    static final String STORE = "store/";
    static final String STATE = "state/";
    static final String CHECKPOINTS = "checkpoints/";
    /** The value of {@code cluster.secret}. The folder's own secrets are files in it already. */
    static final String CLUSTER_SECRET = "cluster.secret";
}
