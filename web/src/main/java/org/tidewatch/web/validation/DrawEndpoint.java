package org.tidewatch.web.validation;

import static java.util.Objects.requireNonNullElse;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.ConflictResponse;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpStatus;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.LabelSet;
import org.tidewatch.core.signal.Task;
import org.tidewatch.core.time.Grain;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.sink.evidence.ValidationSamples;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.web.catalog.Catalog;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.DateRange;
import org.tidewatch.web.http.JsonBody;
import org.tidewatch.web.http.Parameters;
import org.tidewatch.web.http.RequestKey;

/** {@code POST /samples}: draws from a topic's newest version. */
record DrawEndpoint(SeriesStore store, ValidationSamples samples, Audit audit) implements Handler {
    private static final int LEAST = 10;
    private static final int USUAL = 400;
    private static final int MOST = 5000;

    record Request(
            String task,
            @Nullable String topic,
            @Nullable String source,
            @Nullable String language,
            @Nullable String split,
            @Nullable Map<String, String> dimensions,
            @Nullable LocalDate from,
            @Nullable LocalDate to,
            @Nullable Integer size,
            @Nullable Integer seed) {
        Request {
            if (size != null && (size < LEAST || size > MOST)) {
                throw new IllegalArgumentException("'size' must be from " + LEAST + " to " + MOST + ".");
            }
            if (dimensions != null) {
                List<String> further = Dimension.OPEN.stream()
                        .filter(kind -> !kind.isAlwaysNamed())
                        .map(Dimension::id)
                        .toList();
                if (!further.containsAll(dimensions.keySet())) {
                    throw new IllegalArgumentException("'dimensions' may name " + String.join(", ", further) + ".");
                }
            }
            if (from != null && to != null && from.isAfter(to)) {
                throw new IllegalArgumentException("'from' is after 'to'.");
            }
        }

        @Nullable
        String valueIn(Dimension dimension) {
            return switch (dimension) {
                case SOURCE -> source;
                case LANGUAGE -> language;
                case SPLIT -> split;
                default -> dimensions == null ? null : dimensions.get(dimension.id());
            };
        }

        DateRange days() {
            DateRange always = DateRange.ALWAYS;
            return new DateRange(
                    always.nearest(requireNonNullElse(from, always.from())),
                    always.nearest(requireNonNullElse(to, always.to())));
        }
    }

    record Created(long id) {}

    @Override
    public void handle(Context context) {
        StoredDataSet stored = new Parameters(context, "dataset").dataSet(store.dataSets());
        Request request = JsonBody.read(context, Request.class);
        var catalog = new Catalog(store, stored);
        Slice slice =
                catalog.sliceOf((dimension, choices) -> choice(dimension.id(), request.valueIn(dimension), choices));
        List<SeriesVersion> versions =
                stored.versionsOf(choice("topic", request.topic(), catalog.topicsOf(slice.source())));
        var order = new ValidationSamples.Order(
                stored.dataSet().id(),
                versions.get(versions.size() - 1),
                slice,
                taskNamed(request.task(), catalog),
                request.days().span(stored.calendar(), Grain.DAY),
                requireNonNullElse(request.size(), USUAL),
                requireNonNullElse(request.seed(), ThreadLocalRandom.current().nextInt(1_000_000_000)));
        long id = samples.draw(order, RequestKey.of(context, request))
                .orElseThrow(() -> new ConflictResponse("No scored post of this series is held for these days. Choose"
                        + " other days or another topic, or wait for more posts."));
        audit.record(context, "sample.draw", order.dataSetId() + ": sample " + id);
        context.status(HttpStatus.CREATED).json(new Created(id));
    }

    private static LabelSet taskNamed(String name, Catalog catalog) {
        List<LabelSet> tasks = Stream.<LabelSet>concat(catalog.customTasks().stream(), Stream.of(Task.values()))
                .toList();
        List<String> names = tasks.stream().map(LabelSet::id).toList();
        return tasks.get(names.indexOf(Parameters.oneOf("task", name, names)));
    }

    private static String choice(String name, @Nullable String given, List<String> choices) {
        if (choices.isEmpty()) {
            throw new BadRequestResponse("There is no " + name + " to draw from.");
        }
        return given == null ? choices.get(0) : Parameters.oneOf(name, given, choices);
    }
}
