package org.tidewatch.core.alert;

/** An episode's kind, with one sentence of evidence. */
record Finding(EpisodeKind kind, String evidence, Concern concern) {
    /** What it gives a public-health team cause to look at. */
    enum Concern {
        SUICIDE,
        /** Sadness or fear, or posts that were not scored and so may be of anything. */
        DISTRESS,
        NONE
    }

    static Finding unclear(String evidence, Concern concern) {
        return new Finding(EpisodeKind.UNCLEAR, evidence, concern);
    }
}
