package org.tidewatch.runtime.cluster;

import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Tells one installation's jobs from those of others on the same Flink.
 *
 * @param installation stands for its Kafka cluster, which holds only one
 * @param checkpoints the folder of all its data sets
 */
record JobNames(String installation, @Nullable Path checkpoints) {
    String of(String dataSetId, String digest) {
        return "tidewatch " + installation + " " + dataSetId + " " + digest;
    }

    boolean isOwn(String dataSetId, String name, String jobId) {
        return name.startsWith(of(dataSetId, "")) || isOwnFromFirstRelease(dataSetId, name, jobId);
    }

    /** Release 0.1.0 named no installation. Its job is this one's if its state is among this one's checkpoints. */
    private boolean isOwnFromFirstRelease(String dataSetId, String name, String jobId) {
        return name.startsWith("tidewatch " + dataSetId + " ")
                && checkpoints != null
                && Files.isDirectory(checkpoints.resolve(dataSetId).resolve(jobId));
    }
}
