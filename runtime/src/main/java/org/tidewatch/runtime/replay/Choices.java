package org.tidewatch.runtime.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.work.ReplayChoices;
import org.tidewatch.core.work.ScoringChoices;
import org.tidewatch.ingest.archive.Field;
import org.tidewatch.ingest.archive.ReadOptions;
import org.tidewatch.runtime.provenance.CohortSource;
import org.tidewatch.runtime.provenance.ReplaySettings;
import org.tidewatch.scorer.Device;
import org.tidewatch.scorer.Precision;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.custom.SignalFile;

/** Converts between a request's choices and the settings of the modules that {@code core} does not know. */
public final class Choices {
    private Choices() {}

    /** Refuses choices that no replay could have. */
    public static ReplaySettings settingsOf(ReplayChoices choices) {
        ReplayChoices.Reading reading = choices.reading();
        var columns = new EnumMap<Field, String>(Field.class);
        reading.columns().forEach((field, column) -> columns.put(named(Field.class, field), column));
        var dateOrder = reading.dateOrder() == null ? null : named(ReadOptions.DateOrder.class, reading.dateOrder());
        return new ReplaySettings(
                new TreeMap<>(choices.topics()),
                choices.period(),
                choices.covered(),
                new ReadOptions(columns, dateOrder, choices.zone(), reading.inputZone(), true)
                        .withEncoding(reading.encoding()),
                choices.method(),
                choices.falseAlarmsPerMonth(),
                choices.cohortFile() == null ? null : CohortSource.of(Path.of(choices.cohortFile())),
                choices.places(),
                choices.sample());
    }

    /** On no more than so many cores. */
    public static ScorerSettings settingsOf(ScoringChoices choices, int cores) {
        var settings = new ScorerSettings(
                choices.models(),
                named(Precision.class, choices.precision()),
                named(Device.class, choices.device()),
                Math.min(choices.threads(), cores),
                choices.signals().stream()
                        .map(text -> SignalFile.parse(text.getBytes(UTF_8), "A signal of the request"))
                        .toList());
        settings.requireCountable();
        return settings;
    }

    public static ScoringChoices of(ScorerSettings settings) {
        return new ScoringChoices(
                settings.models(),
                idOf(settings.precision()),
                idOf(settings.device()),
                settings.threads(),
                settings.signals().stream().map(SignalFile::text).toList());
    }

    public static Map<String, String> byId(Map<Field, String> columns) {
        var byId = new LinkedHashMap<String, String>();
        new TreeMap<>(columns).forEach((field, column) -> byId.put(idOf(field), column));
        return byId;
    }

    public static String idOf(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }

    /** The opposite of {@link #idOf}. */
    public static <E extends Enum<E>> E named(Class<E> type, String id) {
        return Arrays.stream(type.getEnumConstants())
                .filter(value -> idOf(value).equals(id))
                .findFirst()
                .orElseThrow(() -> new TidewatchException("'%s' is none of %s."
                        .formatted(
                                id,
                                Arrays.stream(type.getEnumConstants())
                                        .map(Choices::idOf)
                                        .toList())));
    }
}
