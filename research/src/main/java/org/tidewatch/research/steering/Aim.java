package org.tidewatch.research.steering;

import org.tidewatch.core.Setting;
import org.tidewatch.research.Checks;

/**
 * One direction in which to steer.
 *
 * @param strength 1 is usual. More steers harder, and reads worse
 */
public record Aim(Subject subject, boolean toward, double strength) {
    private static final int STRONGEST = 5;

    public Aim {
        Setting setting = settingOf(toward);
        Checks.require(
                strength > 0 && strength <= STRONGEST,
                setting,
                "%s %s: a strength must be above 0 and at most %d".formatted(setting, subject.name(), STRONGEST));
    }

    public static Setting settingOf(boolean toward) {
        return toward ? SteeringSettings.TOWARD : SteeringSettings.AWAY_FROM;
    }

    Setting setting() {
        return settingOf(toward);
    }

    double signedStrength() {
        return toward ? strength : -strength;
    }

    /** How well a text does, given the probability that it has the subject. */
    double success(double probability) {
        return toward ? probability : 1 - probability;
    }

    @Override
    public String toString() {
        return setting() + " " + subject.name();
    }
}
