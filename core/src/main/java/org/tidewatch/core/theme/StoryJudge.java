package org.tidewatch.core.theme;

import org.apache.commons.math3.distribution.TDistribution;
import org.jspecify.annotations.Nullable;

/** Decides whether a story is emerging. */
final class StoryJudge {
    static final double EMERGING = 7;

    /** A theme that emerged within the last week does so again only if it is this strong against that day. */
    private static final double GROWN = 3;
    /** A story that is at most this many times the size of something weekly is taken to be that. */
    private static final double LIKE_OTHER_WEEKS = 2;
    /** Talk comes in bunches even when there is no news, so strengths have a heavy tail. */
    private static final TDistribution QUIET_STRENGTHS = new TDistribution(null, 10);

    record Verdict(double expected, double strength, boolean emerging, double chance) {}

    private final ThemePeriod period;
    private final PeriodPosts posts;
    private final Past past;
    private final Stories stories;
    private final int featuresTried;

    StoryJudge(ThemePeriod period, PeriodPosts posts, Past past, Stories stories, int featuresTried) {
        this.period = period;
        this.posts = posts;
        this.past = past;
        this.stories = stories;
        this.featuresTried = featuresTried;
    }

    Verdict of(Story story, int[] members, FeatureCounts.FeatureVoices[] terms, @Nullable FollowedTheme continued) {
        double expected = stories.expectedOf(story, members);
        if (!story.rising) {
            return new Verdict(expected, 0, false, 1);
        }
        int voices = posts.onePerVoice(members).length;
        for (FeatureCounts.FeatureVoices term : terms) {
            // A weekly show has new guests each week, and its name stays.
            Usual usual = past.ofTerm(term.key());
            if (usual.recurs() && 2 * term.voices() >= voices && voices <= LIKE_OTHER_WEEKS * usual.voices()) {
                return new Verdict(usual.voices(), usual.strengthOf(voices), false, 1);
            }
        }
        int judged = stories.withFeatures(members).length;
        double strength =
                new Usual(expected * judged / voices, story.lead().usual().spread(), false).strengthOf(judged);
        strength = Math.max(
                strength,
                Math.min(1, 2.0 * judged / story.lead().voices()) * story.lead().strength());
        double chance = past.days() < Past.WEEK
                ? 1
                : Math.min(1, featuresTried * QUIET_STRENGTHS.cumulativeProbability(-strength));
        return new Verdict(expected, strength, strength >= EMERGING && isNews(continued, voices), chance);
    }

    private boolean isNews(@Nullable FollowedTheme continued, int voices) {
        if (continued == null || period.day() - continued.emerged() > Past.WEEK) {
            return true;
        }
        double then = continued.emergedShare() * posts.volume();
        return new Usual(then, Usual.leastSpreadOf(then), false).strengthOf(voices) >= GROWN;
    }
}
