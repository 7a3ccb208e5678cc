package org.tidewatch.runtime.backup;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Digests;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.runtime.embedded.StateFolder;

/**
 * Where a backup was made.
 *
 * @param folder the state folder's absolute path
 * @param installation a digest of the secret of its pseudonyms; null if it had made none
 */
public record Origin(String folder, @Nullable String installation) {
    public static Origin of(Path folder, ClusterSettings cluster) {
        return new Origin(
                folder.toAbsolutePath().normalize().toString(),
                StateFolder.hasSecret(folder, cluster, StateFolder.PSEUDONYMS)
                        ? installationWith(StateFolder.secret(folder, cluster, StateFolder.PSEUDONYMS))
                        : null);
    }

    static String installationWith(String secret) {
        return Digests.shortId("installation", secret);
    }
}
