package org.tidewatch.runtime.live;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.tidewatch.core.collect.CollectionAlarm;

/** Tells the operator when a collection alarm opens and when it closes. */
final class AlarmNotices {
    private final Consumer<String> notices;
    private Map<String, String> open = Map.of();

    AlarmNotices(Consumer<String> notices) {
        this.notices = notices;
    }

    void update(List<CollectionAlarm> alarms) {
        var now = new HashMap<String, String>();
        alarms.forEach(alarm -> now.put(alarm.name(), alarm.cause()));
        now.forEach((name, cause) -> {
            if (!open.containsKey(name)) {
                notices.accept("Alarm " + name + ": " + cause);
            }
        });
        open.keySet().stream()
                .filter(name -> !now.containsKey(name))
                .forEach(name -> notices.accept("Alarm " + name + " is over."));
        open = now;
    }
}
