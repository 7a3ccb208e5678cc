package org.tidewatch.scorer.custom;

import java.io.Serializable;
import org.tidewatch.core.signal.ModelChoice;

/**
 * The encoder whose embeddings a signal's weights fit.
 *
 * @param name where to find it: the name of a bundled model, a folder, or a Hub id with its commit
 * @param checksum of its files, and so the same at any precision and on any device
 */
public record EncoderId(String name, String checksum) implements Serializable {
    /** Only release 0.1.0 wrote {@code bundled}. */
    public EncoderId {
        name = ModelChoice.BUNDLED.equals(name) ? ModelChoice.MINILM : name;
    }
}
