package org.tidewatch.scorer.custom;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import org.apache.commons.lang3.math.NumberUtils;
import org.tidewatch.core.Digests;

/** The share of texts that a slow model is asked about. A text's hash decides, so every run takes the same ones. */
public record Sampling(double share) {
    public static final String OPTION = "sample";

    public Sampling {
        CustomSignal.require(share > 0 && share <= 1, "The sample must be a share above 0 and at most 1, such as 0.05");
    }

    public static Sampling of(Method.Asked method) {
        return new Sampling(NumberUtils.toDouble(method.options().getOrDefault(OPTION, "1")));
    }

    public boolean holds(String text) {
        return (ByteBuffer.wrap(Digests.sha256().digest(text.getBytes(UTF_8))).getLong() >>> 11) * 0x1p-53 < share;
    }
}
