package org.tidewatch.runtime.embedded;

/** Which of two processes gets a state folder. The holder gives way to one that is later in this list. */
public enum Precedence {
    /** Does queued work, which the next holder takes over. */
    WORK,
    /** Counts a stream. */
    LIVE,
    /** Needs the folder's files to stand still, as a full backup does. */
    SOLE
}
