package org.tidewatch.core;

/** A failure that the user mends by changing one setting of the request. A form shows it beside that field. */
public class SettingFault extends TidewatchException {
    private static final long serialVersionUID = 1L;

    private final String setting;

    /** The message may mention this setting and others. See {@link Setting}. */
    public SettingFault(Setting setting, String message) {
        super(message);
        this.setting = setting.name();
    }

    public Setting setting() {
        return new Setting(setting);
    }
}
