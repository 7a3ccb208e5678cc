package org.tidewatch.core.validation;

/** What a sample of a category is for. */
public enum Purpose {
    /** Random posts to learn from. They also set the thresholds. */
    TRAINING,
    /** Posts to learn from that were picked because they teach most. They say nothing about any share. */
    PICKED,
    /** Random posts that measure quality, and take no part in making the signal. */
    TEST,
    /** Posts that the signal counts, to be read and not labelled. */
    EXAMPLES
}
