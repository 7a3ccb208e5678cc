package org.tidewatch.ingest.x;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import org.tidewatch.ingest.connect.SourceFault;
import org.tidewatch.ingest.connect.Timing;

/** The posts that X has delivered, and so charged for, in this calendar month by UTC. They are saved with the cursor. */
final class Spending {
    private final int limit;
    private final Timing timing;
    private String month;
    private long posts;

    Spending(JsonNode saved, int limit, Timing timing) {
        this.limit = limit;
        this.timing = timing;
        this.month = saved.path("month").asText();
        this.posts = saved.path("posts").asLong();
    }

    /** Counts the posts in a message, with those that they quote or repost, whether or not they can be read. */
    void add(JsonNode message) {
        followCalendar();
        JsonNode data = message.path("data");
        posts += data.isArray() ? data.size() : data.isObject() ? 1 : 0;
        posts += (long) message.at("/includes/tweets").size()
                + message.at("/includes/posts").size();
    }

    void requireRoom() throws SourceFault {
        followCalendar();
        if (posts >= limit) {
            throw new SourceFault(
                    SourceFault.Kind.SETTINGS,
                    String.format(
                            Locale.ROOT,
                            "the limit of %,d posts for %s is reached, so X is not read until the month ends, by UTC;"
                                    + " to pay for more, raise the source's 'monthly_posts' and restart",
                            limit,
                            month));
        }
    }

    Map<String, Object> saved() {
        return Map.of("month", month, "posts", posts);
    }

    private void followCalendar() {
        String now = YearMonth.from(Instant.ofEpochMilli(timing.now()).atOffset(ZoneOffset.UTC))
                .toString();
        if (!now.equals(month)) {
            month = now;
            posts = 0;
        }
    }
}
