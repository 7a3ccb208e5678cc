package org.tidewatch.sink.correction;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.validation.Correction;
import org.tidewatch.core.validation.Interval;

/** A labelled table as people are shown it, with what it does for each of its signals. */
public record LabelTableView(
        long id,
        String name,
        String topic,
        @JsonUnwrapped Slice slice,
        String version,
        int rows,
        String author,
        Instant added,
        List<Use> signals) {
    /** Precision and recall are those in the table. Each is null where it cannot show them. */
    public record Use(
            String signal,
            Correction.Status status,
            String reason,
            @Nullable Interval precision,
            @Nullable Interval recall) {}

    public static LabelTableView of(LabelTables.Stored table) {
        var uses = new ArrayList<Use>();
        table.counts()
                .corrections()
                .forEach((signal, one) ->
                        uses.add(new Use(signal, one.status(), one.reason(), one.precision(), one.recall())));
        return new LabelTableView(
                table.id(),
                table.name(),
                table.topic(),
                table.slice(),
                table.version(),
                table.counts().rows(),
                table.author(),
                table.added(),
                uses);
    }
}
