package org.tidewatch.web.validation;

import static org.tidewatch.web.http.FormValues.filled;

import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.access.Role;
import org.tidewatch.core.validation.LabelledCounts;
import org.tidewatch.core.work.LabelTableRequest;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.sink.correction.LabelTableView;
import org.tidewatch.sink.correction.LabelTables;
import org.tidewatch.web.catalog.NamedSeries;
import org.tidewatch.web.data.Submissions;
import org.tidewatch.web.data.Uploads;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.Caller;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.FormValues;
import org.tidewatch.web.http.JsonBody;
import org.tidewatch.web.http.Parameters;
import org.tidewatch.web.http.Route;

/** Labelled tables that users bring to correct a series. */
public record LabelTableRoutes(
        SeriesStore store, LabelTables tables, Uploads uploads, Submissions submissions, Audit audit)
        implements Feature {
    private static final String PATH = "/api/v1/label-tables";

    record Form(
            String upload,
            @Nullable String task,
            @Nullable Map<String, String> map,
            @Nullable String textColumn,
            @Nullable String labelColumn,
            @Nullable String weightColumn,
            @Nullable String encoding) {}

    record Listing(String assumption, List<LabelTableView> tables) {}

    @Override
    public List<Route> routes() {
        return List.of(
                Route.get(PATH, Role.ANALYST, this::list),
                Route.post(PATH, Role.ANALYST, this::add),
                Route.delete(PATH + "/{id}", Role.ANALYST, this::delete));
    }

    private void list(Context context) {
        var series = NamedSeries.of(NamedSeries.parametersOf(context), store);
        context.json(new Listing(
                LabelledCounts.ASSUMPTION,
                tables.of(series.dataSetId()).stream()
                        .filter(table -> table.topic().equals(series.topic())
                                && table.slice().equals(series.slice()))
                        .map(LabelTableView::of)
                        .toList()));
    }

    private void add(Context context) {
        var series = NamedSeries.of(NamedSeries.parametersOf(context), store);
        Form form = JsonBody.read(context, Form.class);
        var reading = new LabelTableRequest.Reading(
                filled(form.task()),
                Objects.requireNonNullElse(form.map(), Map.of()),
                filled(form.textColumn()),
                filled(form.labelColumn()),
                filled(form.weightColumn()),
                FormValues.encoding(form.encoding()));
        var request = new LabelTableRequest(
                series.dataSetId(),
                series.topic(),
                series.slice(),
                uploads.file(context, form.upload()),
                reading,
                null,
                Caller.of(context).name());
        submissions.submit(context, request, "labels.add");
    }

    private void delete(Context context) {
        String dataSet = new Parameters(context, "dataset")
                .dataSet(store.dataSets())
                .dataSet()
                .id();
        String id = context.pathParam("id");
        if (!id.matches("\\d{1,18}") || !tables.delete(dataSet, Long.parseLong(id))) {
            throw new NotFoundResponse("There is no labelled table '" + id + "'. It may have been deleted.");
        }
        audit.record(context, "labels.delete", "table %s of %s".formatted(id, dataSet));
        context.status(HttpStatus.NO_CONTENT);
    }
}
