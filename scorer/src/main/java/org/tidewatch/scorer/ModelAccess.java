package org.tidewatch.scorer;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.tidewatch.scorer.files.ResultCache;
import org.tidewatch.scorer.hub.HubSettings;

/**
 * Where models come from on this computer, and who hears of it.
 *
 * @param notices is told of downloads, of slow steps and of what was chosen, a line at a time
 */
public record ModelAccess(HubSettings hub, Consumer<String> notices) {
    public static ModelAccess of(Map<String, String> environment, Consumer<String> notices) {
        return new ModelAccess(new HubSettings(environment), notices);
    }

    public static ModelAccess ofProcess(Consumer<String> notices) {
        return of(System.getenv(), notices);
    }

    public ModelAccess offline() {
        var environment = new HashMap<>(hub.environment());
        environment.put("HF_HUB_OFFLINE", "1");
        return of(environment, notices);
    }

    public ResultCache findings() {
        return new ResultCache(
                hub.path("TIDEWATCH_CACHE").orElseGet(() -> hub.userCache().resolve("tidewatch")));
    }
}
