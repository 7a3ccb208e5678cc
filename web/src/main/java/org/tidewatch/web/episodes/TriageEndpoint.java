package org.tidewatch.web.episodes;

import io.javalin.http.Context;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tidewatch.sink.notes.Triage;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.Caller;
import org.tidewatch.web.http.JsonBody;

/** The team's steps on an episode. Each answers with the episode as it then stands. */
record TriageEndpoint(Triage triage, Audit audit, EpisodesEndpoint episodes) {
    private static final int LONGEST_NAME = 200;
    private static final int LONGEST_NOTE = 4_000;

    record Assignment(@Nullable String assignee) {
        Assignment {
            if (assignee != null && assignee.length() > LONGEST_NAME) {
                throw new IllegalArgumentException("'assignee' may have " + LONGEST_NAME + " characters at most.");
            }
        }
    }

    record Note(String text) {
        Note {
            if (text.isBlank() || text.length() > LONGEST_NOTE) {
                throw new IllegalArgumentException("A note needs from 1 to " + LONGEST_NOTE + " characters.");
            }
        }
    }

    record Closing(Triage.Verdict verdict) {}

    void acknowledge(Context context) {
        act(context, "alert.acknowledge", "", Triage.Desk::acknowledge);
    }

    void assign(Context context) {
        String assignee = Objects.requireNonNullElse(
                        JsonBody.read(context, Assignment.class).assignee(), "")
                .strip();
        act(
                context,
                "alert.assign",
                " to " + (assignee.isEmpty() ? "nobody" : assignee),
                desk -> desk.assign(assignee));
    }

    void note(Context context) {
        String text = JsonBody.read(context, Note.class).text().strip();
        act(context, "alert.note", "", desk -> desk.note(text));
    }

    void close(Context context) {
        Triage.Verdict verdict = JsonBody.read(context, Closing.class).verdict();
        act(context, "alert.close", " as " + verdict.name().toLowerCase(Locale.ROOT), desk -> desk.close(verdict));
    }

    void reopen(Context context) {
        act(context, "alert.reopen", "", Triage.Desk::reopen);
    }

    private void act(Context context, String action, String how, Consumer<Triage.Desk> step) {
        EpisodesEndpoint.NamedEpisode named = episodes.find(context);
        audit.record(context, action, named.subject() + how);
        step.accept(triage.deskOf(
                named.episode().dataSetId(),
                named.episode().id(),
                Caller.of(context).name()));
        context.json(episodes.detailOf(named, context));
    }
}
