package org.tidewatch.web.validation;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.http.BadRequestResponse;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.signal.LabelSet;
import org.tidewatch.sink.database.Precondition;
import org.tidewatch.web.http.EditConflict;
import org.tidewatch.web.http.Parameters;

/** Checks what a coder sends. */
final class Answers {
    private Answers() {}

    static Set<String> signals(LabelSet task, List<String> given) {
        List<String> known = task.labels().stream().map(task::signal).toList();
        if (!known.containsAll(given) || (task.exclusive() && given.size() != 1)) {
            throw new BadRequestResponse("'signals' must hold %s of: %s."
                    .formatted(task.exclusive() ? "exactly one" : "any", String.join(", ", known)));
        }
        return new TreeSet<>(given);
    }

    /** @param what names the label, to begin a sentence */
    static Precondition<Optional<Set<String>>> unchanged(
            @Nullable JsonNode replaces, @Nullable Set<String> wanted, String what) {
        return stored -> EditConflict.check(
                replaces,
                stored.orElse(null),
                wanted,
                what + " is now: "
                        + stored.map(signals -> signals.isEmpty() ? "none of these" : String.join(", ", signals))
                                .orElse("not given")
                        + ".");
    }

    static Optional<Integer> position(Parameters parameters, String name) {
        return parameters.single(name).map(text -> {
            if (!text.matches("\\d{1,9}")) {
                throw new BadRequestResponse("'" + name + "' must be a post's position, not '" + text + "'.");
            }
            return Integer.valueOf(text);
        });
    }
}
