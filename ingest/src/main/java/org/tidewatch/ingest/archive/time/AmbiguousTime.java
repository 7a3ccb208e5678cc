package org.tidewatch.ingest.archive.time;

import org.tidewatch.core.Setting;
import org.tidewatch.core.SettingFault;

/** A time that could mean several instants until the user gives a setting. */
public final class AmbiguousTime extends SettingFault {
    private static final long serialVersionUID = 1L;

    private final String reason;

    public AmbiguousTime(Setting setting, String source, String reason) {
        super(setting, source + ": " + reason);
        this.reason = reason;
    }

    /** The message without the file's name. */
    public String reason() {
        return reason;
    }
}
