package org.tidewatch.core.post;

/**
 * Marks a post that is outside its plan's {@link org.tidewatch.core.series.ScoringSample}.
 *
 * @param textDropped whether ingest found it in no topic, and passed it on without its text
 * @param rank if so, its rank among the copies of its version, which follows from that text
 */
public record Undrawn(boolean textDropped, long rank) {
    public static final Undrawn WITH_TEXT = new Undrawn(false, 0);
}
