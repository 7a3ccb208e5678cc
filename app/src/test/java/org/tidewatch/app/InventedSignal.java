package org.tidewatch.app;

import java.util.List;
import org.tidewatch.scorer.Embedder;
import org.tidewatch.scorer.ModelAccess;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.Method;
import org.tidewatch.scorer.custom.Origin;

/** Signals whose counts are known whatever the model's weights. */
public final class InventedSignal {
    private InventedSignal() {}

    /** {@code name.same} counts the copies of one text. */
    public static CustomSignal sameAs(String name, String text) {
        try (var embedder = new Embedder("bundled", ScorerSettings.defaults(), ModelAccess.ofProcess(line -> {}))) {
            return new CustomSignal(
                    name,
                    "",
                    CustomSignal.Output.PLAIN,
                    List.of(new CustomSignal.Label("same", 0.99f)),
                    List.of("en"),
                    null,
                    Method.Linear.of(embedder.id(), embedder.embed(List.of(text)), new float[1]),
                    Origin.UNKNOWN);
        }
    }
}
