package org.tidewatch.app.cli.options;

import java.util.Map;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.research.EncoderChoice;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which model embeds texts. */
public final class EncoderOptions {
    @Option(
            names = "--encoder",
            paramLabel = "MODEL",
            description = "A sentence encoder's Hub id or folder. Default: the bundled model.")
    private String encoder = ModelChoice.BUNDLED;

    @Mixin
    private ComputeOptions compute;

    public String name() {
        return encoder;
    }

    public EncoderChoice choice() {
        return new EncoderChoice(encoder, compute.settings(Map.of()), compute.access());
    }
}
