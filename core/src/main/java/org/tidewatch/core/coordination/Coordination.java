package org.tidewatch.core.coordination;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether some posts look like the work of a ring of accounts. It holds figures alone, so it is kept after the evidence
 * has gone. Its counts are of the posts that were read, which may be a sample. The API shows it as it is.
 *
 * @param summary the finding as plain sentences, with what could not be tested
 * @param read how many posts were read with their text
 * @param group the suspected posts or, with {@link Verdict#NOT_FOUND}, the largest group of like wording, if any
 * @param rise null unless posts are suspected and there is a rise to judge
 */
public record Coordination(
        Verdict verdict,
        List<String> summary,
        int read,
        @Nullable Group group,
        @Nullable Rise rise) {

    public enum Verdict {
        COORDINATED,
        /** A wording is shared as a ring would share it, but the other signs are absent or could not be tested. */
        POSSIBLE,
        NOT_FOUND,
        UNTESTED
    }

    public enum Wording {
        /** One text, give or take a greeting, a hashtag or emoji. */
        COPIED,
        /** The same words and phrases, exchanged and reordered. */
        TEMPLATE,
        /** A few texts or templates, each used by many. */
        SCRIPTED,
        /** The same meaning in other words or languages. */
        PARAPHRASED
    }

    static boolean shows(@Nullable Sign sign) {
        return sign != null && sign.shown();
    }

    /** Whether a ring was found. */
    public boolean coordinated() {
        return verdict == Verdict.COORDINATED;
    }

    /** Whether a ring was found, and the rise does not stand without it. */
    public boolean explainsRise() {
        return coordinated() && rise != null && !rise.stands();
    }

    /**
     * Posts of like wording. Retweets are never among them.
     *
     * @param accounts null if no author is known
     * @param wordings how many different texts they have
     * @param minutes the length of the stretch of time that {@code bunched} is about
     * @param bunched their posts in that stretch, against other posts; null if it could not be tested
     * @param newAccounts their accounts that were not seen lately, against others; null if it could not be tested
     * @param sharedLink their posts with their commonest link, against other posts
     */
    public record Group(
            Wording wording,
            int posts,
            @Nullable Integer accounts,
            int wordings,
            int minutes,
            @Nullable Sign bunched,
            @Nullable Sign newAccounts,
            Sign sharedLink) {}

    /**
     * One sign of a ring: {@code count} of the group's {@code total}, against {@code usualCount} of {@code usualTotal}
     * outside it.
     */
    public record Sign(boolean shown, int count, int total, int usualCount, int usualTotal) {}

    /**
     * The rise with the suspected posts taken out.
     *
     * @param remaining what is left of {@code observed}
     * @param upper the highest value that would have been no rise
     */
    public record Rise(long observed, long remaining, double upper, boolean stands) {}
}
