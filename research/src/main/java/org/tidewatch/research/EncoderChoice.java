package org.tidewatch.research;

import java.util.List;
import org.tidewatch.scorer.Embedder;
import org.tidewatch.scorer.ModelAccess;
import org.tidewatch.scorer.ScorerSettings;

/**
 * The sentence encoder that a service is to load, once it has checked its data.
 *
 * @param model {@code bundled}, a folder or a Hub id
 * @param settings give the precision, the device and the threads
 */
public record EncoderChoice(String model, ScorerSettings settings, ModelAccess access) {
    public List<String> languages() {
        return Embedder.languagesOf(model);
    }

    /** Fetches and checks the encoder, which may take minutes the first time. */
    public Embedder open() {
        return new Embedder(model, settings, access);
    }
}
