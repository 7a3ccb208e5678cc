package org.tidewatch.research.steering;

import org.tidewatch.core.Setting;

/** The settings that only steering has. */
public final class SteeringSettings {
    public static final Setting PROMPT = new Setting("prompt");
    public static final Setting TOWARD = new Setting("toward");
    public static final Setting AWAY_FROM = new Setting("away-from");
    public static final Setting CANDIDATES = new Setting("candidates");
    public static final Setting LENGTH = new Setting("length");
    public static final Setting STRESS = new Setting("stress");
    public static final Setting HOURS = new Setting("hours");

    private SteeringSettings() {}
}
