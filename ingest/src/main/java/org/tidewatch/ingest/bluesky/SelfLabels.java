package org.tidewatch.ingest.bluesky;

import com.fasterxml.jackson.databind.JsonNode;

/** Reads the label by which an account asks to be shown only to people who are signed in at Bluesky. */
final class SelfLabels {
    private SelfLabels() {}

    /** A record has its labels under {@code values}, and a view has them as a list. */
    static boolean conceal(JsonNode recordOrView) {
        JsonNode labels = recordOrView.path("labels");
        return (labels.isArray() ? labels : labels.path("values"))
                .valueStream()
                .anyMatch(label -> label.path("val").asText().equals("!no-unauthenticated")
                        && !label.path("neg").asBoolean());
    }
}
