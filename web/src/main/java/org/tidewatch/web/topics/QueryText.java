package org.tidewatch.web.topics;

import io.javalin.http.BadRequestResponse;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.topic.Query;
import org.tidewatch.core.topic.QueryFault;

/** A query as a user typed it. */
final class QueryText {
    /** Every post is matched against every topic. */
    private static final int MAX_LENGTH = 5000;

    /** The characters at fault run from {@code start} up to {@code end}. */
    record Fault(String reason, int start, int end) {}

    private QueryText() {}

    /** With no plan, any region of a real country passes, as it may be one of the team's own. */
    static Optional<Fault> faultIn(String text, @Nullable Plan plan) {
        if (text.length() > MAX_LENGTH) {
            return Optional.of(
                    new Fault("the query is longer than " + MAX_LENGTH + " characters", MAX_LENGTH, text.length()));
        }
        try {
            if (plan == null) {
                Query.parse(text);
            } else {
                Query.parse(text, plan.placeSettings());
            }
            return Optional.empty();
        } catch (QueryFault fault) {
            return Optional.of(new Fault(fault.reason(), fault.start(), fault.end()));
        }
    }

    /** Stripped, so that a stray line break starts no new series version. */
    static String accepted(String text, Plan plan) {
        faultIn(text, plan).ifPresent(fault -> {
            throw new BadRequestResponse(
                    "In the query, at character %s, %s.".formatted(fault.start() + 1, fault.reason()));
        });
        return text.strip();
    }
}
