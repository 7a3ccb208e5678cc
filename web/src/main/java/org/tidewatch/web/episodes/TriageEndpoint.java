package org.tidewatch.web.episodes;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.http.ConflictResponse;
import io.javalin.http.Context;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.alert.EpisodeKind;
import org.tidewatch.sink.notes.Checklists;
import org.tidewatch.sink.notes.Triage;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.Caller;
import org.tidewatch.web.http.EditConflict;
import org.tidewatch.web.http.JsonBody;
import org.tidewatch.web.http.RequestKey;

/** The team's steps on an episode. Each answers with the episode as it then stands. */
record TriageEndpoint(Triage triage, Checklists checklists, Audit audit, EpisodesEndpoint episodes) {
    private static final int LONGEST_NAME = 200;
    private static final int LONGEST_NOTE = 4_000;

    record Assignment(@Nullable String assignee, @Nullable JsonNode replaces) {
        Assignment {
            if (assignee != null && assignee.length() > LONGEST_NAME) {
                throw new IllegalArgumentException("'assignee' may have " + LONGEST_NAME + " characters at most.");
            }
        }
    }

    record Note(String text) {
        Note {
            text = checked(text);
        }
    }

    record Closing(
            Triage.Verdict verdict,
            @Nullable String note,
            @Nullable JsonNode replaces) {
        Closing {
            note = note == null || note.isBlank() ? null : checked(note);
        }
    }

    record Tick(String step, boolean done) {}

    void tick(Context context) {
        Tick request = JsonBody.read(context, Tick.class);
        EpisodeKind kind = episodes.find(context).episode().assessment().kind();
        int number = checklists.of(kind).indexOf(request.step()) + 1;
        if (number == 0) {
            throw new ConflictResponse("The checklist for “" + kind.label()
                    + "” has no such step. It, or the alert’s kind, may have changed.");
        }
        act(
                context,
                request.done() ? "alert.tick" : "alert.untick",
                ", step " + number,
                (stored, steps) -> steps.tick(request.step(), request.done()));
    }

    void acknowledge(Context context) {
        act(context, "alert.acknowledge", "", (stored, steps) -> steps.acknowledge());
    }

    void assign(Context context) {
        Assignment request = JsonBody.read(context, Assignment.class);
        String assignee = Objects.requireNonNullElse(request.assignee(), "").strip();
        act(context, "alert.assign", " to " + (assignee.isEmpty() ? "nobody" : assignee), (stored, steps) -> {
            EditConflict.check(
                    request.replaces(),
                    stored.assignee(),
                    assignee.isEmpty() ? null : assignee,
                    "The alert is now assigned to " + Objects.requireNonNullElse(stored.assignee(), "nobody") + ".");
            steps.assign(assignee);
        });
    }

    void note(Context context) {
        String text = JsonBody.read(context, Note.class).text();
        act(context, "alert.note", "", (stored, steps) -> steps.note(text, RequestKey.of(context, text)));
    }

    void close(Context context) {
        Closing request = JsonBody.read(context, Closing.class);
        act(context, "alert.close", " as " + nameOf(request.verdict()), (stored, steps) -> {
            checkVerdict(request.replaces(), stored, request.verdict());
            if (request.note() != null) {
                steps.note(request.note(), RequestKey.of(context, request.note()));
            }
            steps.close(request.verdict());
        });
    }

    void reopen(Context context) {
        JsonNode replaces = EditConflict.replacesIn(context);
        act(context, "alert.reopen", "", (stored, steps) -> {
            checkVerdict(replaces, stored, null);
            steps.reopen();
        });
    }

    private void act(Context context, String action, String how, Triage.Change change) {
        EpisodesEndpoint.NamedEpisode named = episodes.find(context);
        triage.change(
                named.episode().dataSetId(),
                named.episode().id(),
                Caller.of(context).name(),
                change);
        audit.record(context, action, named.subject() + how);
        context.json(episodes.detailOf(named, context));
    }

    private static void checkVerdict(
            @Nullable JsonNode replaces, Triage.Standing stored, Triage.@Nullable Verdict wanted) {
        EditConflict.check(
                replaces,
                stored.verdict(),
                wanted,
                stored.verdict() == null
                        ? "The alert has been reopened."
                        : "The alert is already closed as %s, by %s."
                                .formatted(nameOf(stored.verdict()), stored.closedBy()));
    }

    private static String checked(String note) {
        if (note.isBlank() || note.length() > LONGEST_NOTE) {
            throw new IllegalArgumentException("A note needs from 1 to " + LONGEST_NOTE + " characters.");
        }
        return note.strip();
    }

    private static String nameOf(Triage.Verdict verdict) {
        return verdict.name().toLowerCase(Locale.ROOT);
    }
}
