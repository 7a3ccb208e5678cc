package org.tidewatch.research.steering;

/** Why a candidate was not kept. The first reason that holds is given. */
public enum Drop {
    SUICIDE_RELATED("suicide-related"),
    TOXIC("toxic"),
    REPETITIVE("repetitive"),
    COPY("copies"),
    NO_DISAGREEMENT("with no disagreement");

    final String words;

    Drop(String words) {
        this.words = words;
    }
}
