package org.tidewatch.core.count;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Outcome;

/**
 * All that is remembered of one post id.
 *
 * @param copies how many inputs carried the post, in any version
 * @param versions the distinct versions among them
 * @param standing the version that is counted; null once the post is deleted
 * @param concealed whether its text is withdrawn
 * @param leastVersion lower versions are withdrawn, unless this is 0
 */
public record LedgerEntry(
        boolean deleted,
        long copies,
        List<Revision> versions,
        @Nullable Contribution standing,
        boolean concealed,
        long leastVersion) {
    public static final LedgerEntry UNSEEN = new LedgerEntry(false, 0, List.of(), null, false, 0);

    /** A version number, and a digest of the content so that equal numbers are ordered whichever came first. */
    public record Revision(long number, long digest) implements Comparable<Revision> {
        @Override
        public int compareTo(Revision other) {
            return number != other.number ? Long.compare(number, other.number) : Long.compare(digest, other.digest);
        }
    }

    boolean yieldsTo(Revision revision) {
        return !deleted
                && !isWithdrawn(revision)
                && (versions.isEmpty() || Collections.max(versions).compareTo(revision) < 0);
    }

    boolean isNewest(Revision revision) {
        return versions.stream().allMatch(seen -> seen.compareTo(revision) <= 0);
    }

    boolean standsAt(long version) {
        return versions.stream().allMatch(seen -> seen.number() <= version);
    }

    LedgerEntry withCopy(Revision revision) {
        var seen = new ArrayList<>(versions);
        if (!seen.contains(revision)) {
            seen.add(revision);
        }
        return new LedgerEntry(deleted, copies + 1, seen, standing, concealed, leastVersion);
    }

    LedgerEntry withStanding(@Nullable Contribution contribution) {
        return new LedgerEntry(deleted, copies, versions, contribution, concealed, leastVersion);
    }

    LedgerEntry withTombstone() {
        return new LedgerEntry(true, copies, versions, standing, concealed, leastVersion);
    }

    LedgerEntry withoutText() {
        return new LedgerEntry(deleted, copies, versions, standing, true, leastVersion);
    }

    LedgerEntry withoutVersionsBelow(long version) {
        return new LedgerEntry(deleted, copies, versions, standing, concealed, Math.max(leastVersion, version));
    }

    boolean hasOnlyWithdrawnVersions() {
        return versions.stream().allMatch(this::isWithdrawn);
    }

    private boolean isWithdrawn(Revision revision) {
        return leastVersion != 0 && revision.number() < leastVersion;
    }

    /** Adds the outcome of each copy, times {@code sign}. These depend on what was seen, not on its order. */
    void account(Map<Outcome, Long> accounts, long sign) {
        if (standing == null) {
            accounts.merge(Outcome.DELETED, sign * copies, Long::sum);
        } else {
            accounts.merge(standing.repost() ? Outcome.REPOST : Outcome.COUNTED, sign, Long::sum);
            accounts.merge(Outcome.EDIT, sign * (versions.size() - 1), Long::sum);
            accounts.merge(Outcome.REPEAT, sign * (copies - versions.size()), Long::sum);
        }
    }
}
