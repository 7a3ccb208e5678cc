package org.tidewatch.app.cli.options;

import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.work.ReplayChoices;
import org.tidewatch.ingest.archive.Field;
import org.tidewatch.ingest.archive.ReadOptions;
import org.tidewatch.runtime.replay.Choices;
import picocli.CommandLine.Option;

/** How to read the times of an archive whose files do not say. */
public final class TimeOptions {
    @Option(names = "--date-order", paramLabel = "dmy|mdy|ymd", description = "How to read dates such as 01/02/2021.")
    private ReadOptions.@Nullable DateOrder dateOrder;

    @Option(names = "--input-zone", paramLabel = "ZONE", description = "The zone of times written with no offset.")
    private @Nullable ZoneId inputZone;

    public ReadOptions.@Nullable DateOrder dateOrder() {
        return dateOrder;
    }

    public @Nullable ZoneId inputZone() {
        return inputZone;
    }

    public ReplayChoices.Reading reading(Map<Field, String> columns, @Nullable Charset encoding) {
        return new ReplayChoices.Reading(
                Choices.byId(columns), dateOrder == null ? null : Choices.idOf(dateOrder), inputZone, encoding);
    }
}
