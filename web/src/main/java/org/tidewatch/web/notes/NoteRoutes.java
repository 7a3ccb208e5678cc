package org.tidewatch.web.notes;

import static org.tidewatch.core.access.Role.ANALYST;
import static org.tidewatch.core.access.Role.VIEWER;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tidewatch.sink.notes.ChartNotes;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.Caller;
import org.tidewatch.web.http.DateRange;
import org.tidewatch.web.http.EditConflict;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.JsonBody;
import org.tidewatch.web.http.Parameters;
import org.tidewatch.web.http.RequestKey;
import org.tidewatch.web.http.Route;

/** Notes belong to the team, so any analyst may change any. Guests see none: a note on the demo is not generated. */
public record NoteRoutes(DataSets dataSets, ChartNotes notes, Audit audit) implements Feature {
    private static final int LONGEST = 500;

    /** The part of a note that people edit. */
    record Content(LocalDate date, @Nullable String topic, String text) {}

    record Draft(
            LocalDate date,
            @Nullable String topic,
            String text,
            @Nullable JsonNode replaces) {
        Content content() {
            return new Content(date, topic, text);
        }

        Draft {
            text = text.strip();
            if (text.isEmpty() || text.length() > LONGEST) {
                throw new IllegalArgumentException("A note needs from 1 to " + LONGEST + " characters.");
            }
            if (!DateRange.ALWAYS.nearest(date).equals(date)) {
                throw new IllegalArgumentException("'date' must be a date such as 2021-01-06.");
            }
        }
    }

    @Override
    public List<Route> routes() {
        return List.of(
                Route.get("/api/v1/notes", VIEWER, this::list),
                Route.post("/api/v1/notes", ANALYST, this::add),
                Route.put("/api/v1/notes/{id}", ANALYST, this::replace),
                Route.delete("/api/v1/notes/{id}", ANALYST, this::delete));
    }

    private void list(Context context) {
        var parameters = new Parameters(context, "dataset", "from", "to");
        String dataSet = parameters.dataSet(dataSets).dataSet().id();
        context.json(Map.of(
                "notes",
                notes.between(
                        dataSet,
                        parameters.from().orElse(DateRange.ALWAYS.from()),
                        parameters.to().orElse(DateRange.ALWAYS.to()))));
    }

    private void add(Context context) {
        StoredDataSet stored = dataSetOf(context);
        Draft draft = draftOf(context, stored);
        String author = Caller.of(context).name();
        long id = notes.add(
                stored.dataSet().id(),
                draft.date(),
                draft.topic(),
                draft.text(),
                author,
                RequestKey.of(context, draft.content()));
        audit(context, "note.add", stored, id);
        context.status(HttpStatus.CREATED).json(Map.of("id", id));
    }

    private void replace(Context context) {
        StoredDataSet stored = dataSetOf(context);
        Draft draft = draftOf(context, stored);
        long id = idOf(context);
        String author = Caller.of(context).name();
        notes.replace(stored.dataSet().id(), id, draft.date(), draft.topic(), draft.text(), author, present -> {
            check(draft.replaces(), present, draft.content());
            if (present.isEmpty()) {
                throw unknown(context);
            }
        });
        audit(context, "note.edit", stored, id);
        context.status(HttpStatus.NO_CONTENT);
    }

    private void delete(Context context) {
        StoredDataSet stored = dataSetOf(context);
        long id = idOf(context);
        JsonNode replaces = EditConflict.replacesIn(context);
        notes.delete(stored.dataSet().id(), id, present -> {
            check(replaces, present, null);
            if (present.isEmpty() && replaces == null) {
                throw unknown(context);
            }
        });
        audit(context, "note.delete", stored, id);
        context.status(HttpStatus.NO_CONTENT);
    }

    private static void check(
            @Nullable JsonNode replaces, Optional<ChartNotes.Note> present, @Nullable Content wanted) {
        EditConflict.check(
                replaces,
                present.map(note -> new Content(note.date(), note.topic(), note.text()))
                        .orElse(null),
                wanted,
                present.map(note -> "The note was changed by %s. It is now on %s, for %s, and says: %s"
                                .formatted(
                                        note.author(),
                                        note.date(),
                                        Objects.requireNonNullElse(note.topic(), "every topic"),
                                        note.text()))
                        .orElse("The note has been deleted."));
    }

    private StoredDataSet dataSetOf(Context context) {
        return new Parameters(context, "dataset").dataSet(dataSets);
    }

    private void audit(Context context, String action, StoredDataSet stored, long id) {
        audit.record(
                context, action, "note %s of %s".formatted(id, stored.dataSet().id()));
    }

    private static Draft draftOf(Context context, StoredDataSet stored) {
        Draft draft = JsonBody.read(context, Draft.class);
        if (draft.topic() != null && !stored.topics().contains(draft.topic())) {
            throw new BadRequestResponse("'topic' must be null or one of: " + String.join(", ", stored.topics()) + ".");
        }
        return draft;
    }

    private static long idOf(Context context) {
        if (!context.pathParam("id").matches("\\d{1,18}")) {
            throw unknown(context);
        }
        return Long.parseLong(context.pathParam("id"));
    }

    private static NotFoundResponse unknown(Context context) {
        return new NotFoundResponse("There is no note '" + context.pathParam("id") + "'. It may have been deleted.");
    }
}
