package org.tidewatch.app.cli.io;

import org.tidewatch.core.Setting;

/** Words the messages of other modules for the command line. */
public final class Flags {
    private Flags() {}

    /** Puts a flag in the place of each setting that the message mentions. */
    public static String in(String message) {
        return Setting.spell(message, setting -> "--" + setting.name());
    }
}
