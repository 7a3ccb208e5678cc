package org.tidewatch.core;

/** A setting that is wrong whatever the data hold. The command line exits with 2, for wrong usage. */
public final class InvalidRequest extends SettingFault {
    private static final long serialVersionUID = 1L;

    public InvalidRequest(Setting setting, String message) {
        super(setting, message);
    }
}
