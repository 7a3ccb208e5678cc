package org.tidewatch.web.series;

import static org.tidewatch.web.http.Times.local;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializable;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Calendar;

/** What {@link Point}s say, at a fraction of their size: runs of like buckets, and an array for each figure. */
record Columns(List<Step> steps, List<String> signals, Calendar calendar, boolean withEstimates)
        implements JsonSerializable {
    /** Buckets of one length, side by side, that differ only in their figures. Only its first can be a new version. */
    record Run(
            String start,
            String end,
            int buckets,
            long seconds,
            Completeness status,
            @Nullable Stage stage,
            double coverage,
            @Nullable String version,
            boolean newVersion) {}

    @Override
    public void serialize(JsonGenerator json, SerializerProvider provider) throws IOException {
        json.writeStartObject();
        provider.defaultSerializeField("runs", runs(), json);
        json.writeObjectFieldStart("signals");
        for (int i = 0; i < signals.size(); i++) {
            var values = new ArrayList<Point.@Nullable Value>(steps.size());
            for (Step step : steps) {
                values.add(step.values().get(i));
            }
            json.writeObjectFieldStart(signals.get(i));
            write(json, "count", values, Point.Value::count);
            write(json, "total", values, Point.Value::total);
            write(json, "authors", values, Point.Value::authors);
            write(json, "total_authors", values, Point.Value::totalAuthors);
            write(json, "reposts", values, Point.Value::reposts);
            if (withEstimates) {
                write(json, "share", values, value -> value.estimates().share());
                write(json, "share_low", values, value -> value.estimates().shareLow());
                write(json, "share_high", values, value -> value.estimates().shareHigh());
                write(json, "mean_score", values, value -> value.estimates().meanScore());
            }
            if (values.stream().anyMatch(value -> value != null && value.unscored() != null)) {
                write(json, "unscored", values, Point.Value::unscored);
                write(json, "posts", values, Point.Value::posts);
            }
            if (values.stream().anyMatch(value -> value != null && value.sample() != null)) {
                write(json, "sample", values, Point.Value::sample);
            }
            if (values.stream().anyMatch(value -> value != null && value.corrected() != null)) {
                write(json, "corrected", values, Point.Value::corrected);
            }
            if (!Measures.isBuiltIn(signals.get(i))) {
                write(json, "coverage", values, Point.Value::coverage);
                write(json, "version", values, Point.Value::version);
            }
            json.writeEndObject();
        }
        json.writeEndObject();
        json.writeEndObject();
    }

    @Override
    public void serializeWithType(JsonGenerator json, SerializerProvider provider, TypeSerializer types)
            throws IOException {
        serialize(json, provider);
    }

    private static void write(
            JsonGenerator json,
            String name,
            List<Point.@Nullable Value> values,
            Function<Point.Value, @Nullable Object> figure)
            throws IOException {
        json.writeArrayFieldStart(name);
        for (Point.Value value : values) {
            Object one = value == null ? null : figure.apply(value);
            if (one instanceof Long number) {
                json.writeNumber(number);
            } else {
                json.writePOJO(one);
            }
        }
        json.writeEndArray();
    }

    private List<Run> runs() {
        var runs = new ArrayList<Run>();
        for (int from = 0, to = 0; from < steps.size(); from = to) {
            Step first = steps.get(from);
            ZoneOffset offset = offsetOf(first);
            do {
                to++;
            } while (to < steps.size()
                    && continues(steps.get(to - 1), steps.get(to))
                    && offsetOf(steps.get(to)).equals(offset));
            runs.add(new Run(
                    local(first.bucket().start(), calendar),
                    local(steps.get(to - 1).bucket().end(), calendar),
                    to - from,
                    lengthOf(first) / 1000,
                    first.status(),
                    first.stage(),
                    first.coverage(),
                    first.version(),
                    first.newVersion()));
        }
        return runs;
    }

    private static boolean continues(Step before, Step step) {
        return before.bucket().end() == step.bucket().start()
                && lengthOf(before) == lengthOf(step)
                && before.status() == step.status()
                && before.stage() == step.stage()
                && before.coverage() == step.coverage()
                && Objects.equals(before.version(), step.version());
    }

    private ZoneOffset offsetOf(Step step) {
        return calendar.zone()
                .getRules()
                .getOffset(Instant.ofEpochMilli(step.bucket().start()));
    }

    private static long lengthOf(Step step) {
        return step.bucket().end() - step.bucket().start();
    }
}
