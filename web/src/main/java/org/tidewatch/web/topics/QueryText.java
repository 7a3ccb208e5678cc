package org.tidewatch.web.topics;

import io.javalin.http.BadRequestResponse;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.topic.Query;
import org.tidewatch.core.topic.QueryFault;

/** A query as a user typed it. */
public final class QueryText {
    /** Every post is matched against every topic. A copy of the longest pack must fit, with room to edit it. */
    private static final int MAX_LENGTH = 30_000;

    /** The characters at fault run from {@code start} up to {@code end}. */
    public record Fault(String reason, int start, int end) {}

    private QueryText() {}

    /** With no plan, any region of a real country passes, as it may be one of the team's own. */
    static Optional<Fault> faultIn(String text, @Nullable Plan plan) {
        return plan == null ? faultOf(text, Query::parse) : faultAmong(text, plan.placeSettings());
    }

    /** For a data set with these places, or with null for one that finds none. */
    public static Optional<Fault> faultAmong(String text, @Nullable PlaceSettings places) {
        return faultOf(text, query -> Query.parse(query, places));
    }

    private static Optional<Fault> faultOf(String text, Consumer<String> parser) {
        if (text.length() > MAX_LENGTH) {
            return Optional.of(
                    new Fault("the query is longer than " + MAX_LENGTH + " characters", MAX_LENGTH, text.length()));
        }
        try {
            parser.accept(text);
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
