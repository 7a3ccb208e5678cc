package org.tidewatch.core.count;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;

/**
 * Says which of a day's authors also posted on one of the days before. It counts each day's posts in the windows that
 * are kept for distinct authors, so this lasts as long as those do, and a deletion reaches it. The answer goes by an
 * author's key for that one day, and so does not tie the posts of two days together. The order of posts does not matter.
 */
public final class ReturningAuthors {
    /** With the default retention, a live run holds a week's windows for this many days more. */
    public static final int DAYS = 3;

    private record AuthorDay(String author, Calendar calendar, LocalDate date) {
        AuthorDay plus(int days) {
            return new AuthorDay(author, calendar, date.plusDays(days));
        }

        Bucket bucket(Grain grain) {
            return calendar.bucketOf(grain, calendar.startOf(date));
        }

        /** Beside the ids of series in an author's window. Checkpoints hold it, so it must not change. */
        long id() {
            return date.toEpochDay();
        }
    }

    private final Plans plans;
    private final Set<AuthorDay> changed = new LinkedHashSet<>();
    private final Map<Bucket, AuthorPosts> weeksOfAuthor = new HashMap<>();

    public ReturningAuthors(Plans plans) {
        this.plans = plans;
    }

    /** Counts a change in or out of its author's window. */
    public void note(Change change, AuthorPosts week) {
        Contribution post = change.contribution();
        Plans.Ready plan = plans.get(post.plan());
        // The evidence of such a source has no author.
        if (post.sources().stream().allMatch(plan::followsTopics)) {
            return;
        }
        var day = new AuthorDay(
                Objects.requireNonNull(change.windowAuthor()),
                plan.calendar(),
                plan.calendar().dateOf(post.time()));
        // An earlier release counted no days, so there may be nothing to take back.
        if ((change.weight() > 0 || week.hasPosts(day.id())) && week.shift(day.id(), 1, change.weight()) != 0) {
            changed.add(day);
        }
    }

    /** What the changes since the last call have made true or untrue. It only reads the windows. */
    public List<Evidence.Returning> drain(PartialSums.Windows windows) throws Exception {
        var byDayEnd = new HashMap<Long, Evidence.Returning>();
        for (AuthorDay first : changed) {
            weeksOfAuthor.clear();
            boolean present = hasPosts(first, windows);
            // A day with or without posts decides for the days after it too.
            for (int later = 0; later <= DAYS; later++) {
                AuthorDay day = first.plus(later);
                if (later > 0 && !hasPosts(day, windows)) {
                    continue;
                }
                boolean returns = (later > 0 || present) && postedBefore(day, windows);
                if (returns || !present) {
                    Evidence.Returning record = byDayEnd.computeIfAbsent(
                            day.bucket(Grain.DAY).end(),
                            end -> new Evidence.Returning(end, new ArrayList<>(), new ArrayList<>()));
                    (returns ? record.authorKeys() : record.withdrawn())
                            .add(Evidence.authorKeyOf(day.author(), day.date()));
                }
            }
        }
        changed.clear();
        weeksOfAuthor.clear();
        return List.copyOf(byDayEnd.values());
    }

    /** How many authors' days wait for {@link #drain}. */
    public int size() {
        return changed.size();
    }

    private boolean postedBefore(AuthorDay day, PartialSums.Windows windows) throws Exception {
        for (int back = 1; back <= DAYS; back++) {
            if (hasPosts(day.plus(-back), windows)) {
                return true;
            }
        }
        return false;
    }

    private boolean hasPosts(AuthorDay day, PartialSums.Windows windows) throws Exception {
        Bucket week = day.bucket(Grain.WEEK);
        AuthorPosts window = weeksOfAuthor.get(week);
        if (window == null) {
            window = windows.of(day.author(), week);
            weeksOfAuthor.put(week, window);
        }
        return window.hasPosts(day.id());
    }
}
