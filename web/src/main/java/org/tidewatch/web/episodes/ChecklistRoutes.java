package org.tidewatch.web.episodes;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.http.Context;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.access.Role;
import org.tidewatch.core.alert.EpisodeKind;
import org.tidewatch.sink.notes.Checklists;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.EditConflict;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.JsonBody;
import org.tidewatch.web.http.Parameters;
import org.tidewatch.web.http.Route;

/** The team's checklist for each kind of episode. */
public record ChecklistRoutes(Checklists checklists, Audit audit) implements Feature {
    // With these, every step fits in a message.
    private static final int MOST_STEPS = 15;
    private static final int LONGEST_STEP = 300;

    record Checklist(EpisodeKind kind, String kindName, List<String> steps) {}

    record Listing(List<Checklist> checklists) {}

    record Change(List<String> steps, @Nullable JsonNode replaces) {
        Change {
            if (steps.size() > MOST_STEPS) {
                throw new IllegalArgumentException("A checklist may have " + MOST_STEPS + " steps at most.");
            }
            steps = steps.stream().map(ChecklistRoutes::checked).toList();
            if (Set.copyOf(steps).size() < steps.size()) {
                throw new IllegalArgumentException("Two steps are the same, so their ticks could not be told apart.");
            }
        }
    }

    @Override
    public List<Route> routes() {
        return List.of(
                Route.get("/api/v1/checklists", Role.VIEWER, this::list),
                Route.put("/api/v1/checklists/{kind}", Role.ANALYST, this::save));
    }

    private void list(Context context) {
        context.json(new Listing(Stream.of(EpisodeKind.values())
                .map(kind -> new Checklist(kind, kind.label(), checklists.of(kind)))
                .toList()));
    }

    private void save(Context context) {
        Change change = JsonBody.read(context, Change.class);
        String id = Parameters.oneOf(
                "kind",
                context.pathParam("kind"),
                Stream.of(EpisodeKind.values()).map(EpisodeKind::id).toList());
        EpisodeKind kind = EpisodeKind.valueOf(id.toUpperCase(Locale.ROOT));
        checklists.save(
                kind,
                change.steps(),
                stored -> EditConflict.check(
                        change.replaces(),
                        stored,
                        change.steps(),
                        stored.isEmpty()
                                ? "The checklist is now empty."
                                : "Its steps are now: " + String.join(" · ", stored)));
        audit.record(
                context,
                "checklist.edit",
                "the checklist for " + kind.id() + ", to " + change.steps().size() + " steps");
        context.json(new Checklist(kind, kind.label(), change.steps()));
    }

    private static String checked(@Nullable String step) {
        String text = step == null ? "" : step.replace('\t', ' ').strip();
        if (text.isEmpty() || text.length() > LONGEST_STEP) {
            throw new IllegalArgumentException("A step needs from 1 to " + LONGEST_STEP + " characters.");
        }
        if (text.codePoints().anyMatch(c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE)) {
            throw new IllegalArgumentException("A step is one line of text, with no control characters.");
        }
        return text;
    }
}
