package org.tidewatch.web.data;

import org.jspecify.annotations.Nullable;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.work.ScoringChoices;

/**
 * What a replay from the dashboard takes from its server, so that it can be compared with the server's other data.
 *
 * @param places null to find none
 */
public record ReplayDefaults(
        ScoringChoices scoring, @Nullable PlaceSettings places) {
    public static final ReplayDefaults USUAL = new ReplayDefaults(ScoringChoices.USUAL, PlaceSettings.NONE);
}
