package org.tidewatch.core.theme;

import java.util.Arrays;
import org.apache.commons.math3.distribution.TDistribution;
import org.jspecify.annotations.Nullable;

/** Decides whether a story is emerging. */
final class StoryJudge {
    /** The least strength where up to {@link #FEW_FEATURES} were tried. It grows slowly with their number. */
    static final double EMERGING = 5.5;

    private static final double FEW_FEATURES = 300;
    /** A small scope has few common features, but any of its rare words might have risen. */
    private static final int LEAST_TRIED = 100;

    /** A theme that emerged within the last week does so again only if it is this strong against that day. */
    private static final double GROWN = 3;
    /** A story that is at most this many times the size of something weekly is taken to be that. */
    private static final double LIKE_OTHER_WEEKS = 2;
    /** Talk comes in bunches even when there is no news, so strengths have a heavy tail. */
    private static final TDistribution QUIET_STRENGTHS = new TDistribution(null, 7.5);

    record Verdict(double expected, double strength, boolean emerging, double chance) {}

    private final ThemePeriod period;
    private final PeriodPosts posts;
    private final Past past;
    private final Stories stories;
    private final int featuresTried;
    private final double leastStrength;

    StoryJudge(ThemePeriod period, PeriodPosts posts, Past past, Stories stories, int featuresTried) {
        this.period = period;
        this.posts = posts;
        this.past = past;
        this.stories = stories;
        this.featuresTried = Math.max(featuresTried, LEAST_TRIED);
        leastStrength = Math.sqrt(EMERGING * EMERGING + 4 * Math.log(Math.max(1, featuresTried / FEW_FEATURES)));
    }

    Verdict of(
            Story story,
            int[] members,
            ThemeMix.Concern concern,
            FeatureCounts.FeatureVoices[] terms,
            @Nullable FollowedTheme continued) {
        int voices = posts.onePerVoice(members).length;
        double[] usualParts = stories.usualPartsOf(members);
        double expected = voices * Arrays.stream(usualParts).average().orElse(1);
        if (!story.rising) {
            return new Verdict(expected, 0, false, 1);
        }
        for (FeatureCounts.FeatureVoices term : terms) {
            // A weekly show has new guests each week, and its name stays.
            Usual usual = past.ofTerm(term.key());
            if (usual.recurs() && 2 * term.voices() >= voices && voices <= LIKE_OTHER_WEEKS * usual.voices()) {
                return new Verdict(usual.voices(), usual.strengthOf(voices), false, 1);
            }
        }
        double strength = strengthOf(usualParts, story.lead().usual().spread());
        // Where there is news every day, most of it must not be an alert.
        boolean everyday = concern == ThemeMix.Concern.NONE && strength <= past.weeklyStrength();
        double chance = past.days() < Past.WEEK || everyday
                ? 1
                : Math.min(1, featuresTried * QUIET_STRENGTHS.cumulativeProbability(-strength));
        return new Verdict(expected, strength, strength >= leastStrength && isNews(continued, voices), chance);
    }

    /** That of the story's newest part, so that a few usual words beside a new name do not weaken it. */
    private static double strengthOf(double[] usualParts, double spread) {
        double strength = 0;
        double expected = 0;
        for (int i = 0; i < usualParts.length; i++) {
            expected += usualParts[i];
            if (i + 1 == usualParts.length || usualParts[i + 1] > usualParts[i]) {
                strength = Math.max(strength, new Usual(expected, spread, false).strengthOf(i + 1));
            }
        }
        return strength;
    }

    private boolean isNews(@Nullable FollowedTheme continued, int voices) {
        if (continued == null || period.day() - continued.emerged() > Past.WEEK) {
            return true;
        }
        double then = continued.emergedShare() * posts.volume();
        return new Usual(then, Usual.leastSpreadOf(then), false).strengthOf(voices) >= GROWN;
    }
}
