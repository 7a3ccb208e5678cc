package org.tidewatch.runtime.work;

/** The main job of the process that holds the state folder. */
public enum Host {
    /** Its own work. It also does that of other commands that are waiting, and leaves the rest to a server. */
    COMMAND,
    /** A dashboard. */
    SERVER,
    /** The demo's stream. */
    DEMO,
    /** The live stream. */
    LIVE
}
