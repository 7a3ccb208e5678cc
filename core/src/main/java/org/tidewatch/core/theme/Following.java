package org.tidewatch.core.theme;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Digests;
import org.tidewatch.core.report.Disclosure;

/** Gives a period's stories the ids of the themes that they continue, and notes them for later periods. */
final class Following {
    private static final int MOST_THEMES = 1000;
    private static final int MOST_KEYS = 12;
    /** A term carries its theme on while it stays this far above what it had before. */
    private static final double STILL_RAISED = 5;
    /** It must be among the theme's first features, and have had at most so many voices, or it is an everyday word. */
    private static final int LEADING_KEYS = 2;

    private static final double RARE_BEFORE = Disclosure.LEAST;

    private final int today;
    private final int volume;
    private final Map<String, FollowedTheme> byId = new LinkedHashMap<>();
    private final Map<Integer, FollowedTheme> byKey = new HashMap<>();
    private final Set<String> given = new HashSet<>();

    /** @param followed the most lately seen first */
    Following(List<FollowedTheme> followed, int today, int volume) {
        this.today = today;
        this.volume = volume;
        for (FollowedTheme theme : followed) {
            byId.put(theme.id(), theme);
            for (int key : theme.keys()) {
                byKey.putIfAbsent(key, theme);
            }
        }
    }

    /** Whether a term still carries on a theme that it once led, even if it is usual by now. */
    boolean carriesOn(int key, int voices) {
        FollowedTheme theme = byKey.get(key);
        for (int i = 0; theme != null && i < Math.min(LEADING_KEYS, theme.keys().length); i++) {
            if (theme.keys()[i] == key) {
                return theme.sharesBefore()[i] * volume <= Math.min(RARE_BEFORE, voices / STILL_RAISED);
            }
        }
        return false;
    }

    /** The id of the theme that a feature was last part of, or else its own. */
    String idOf(Feature feature) {
        FollowedTheme theme = byKey.get(feature.key());
        return theme == null ? ownIdOf(feature) : theme.id();
    }

    /** The theme that had most of a story's strength. Two floods share a word, but that does not make them one theme. */
    @Nullable
    FollowedTheme continuedBy(Story story) {
        var weights = new TreeMap<String, Double>();
        double all = 0;
        for (Feature feature : strongestOf(story)) {
            double weight = story.rising ? Math.pow(feature.strength(), 4) : feature.voices();
            FollowedTheme theme = byKey.get(feature.key());
            all += feature.kind() == Feature.Kind.NEW_GROUP ? 0 : weight;
            if (theme != null) {
                weights.merge(theme.id(), weight, Double::sum);
            }
        }
        Map.Entry<String, Double> best =
                weights.entrySet().stream().max(Map.Entry.comparingByValue()).orElse(null);
        return best == null || best.getValue() < all / 2 ? null : byId.get(best.getKey());
    }

    /** Returns the story's id, which no other story of this period has. */
    String note(Story story, @Nullable FollowedTheme continued, double emergedShare) {
        FollowedTheme earlier = continued == null || given.contains(continued.id()) ? null : continued;
        String id = earlier != null
                ? earlier.id()
                : story.rising || byKey.containsKey(story.lead().key())
                        ? Digests.shortId("theme", Integer.toString(story.lead().key()), Integer.toString(today))
                        : ownIdOf(story.lead());
        given.add(id);
        if (story.rising || earlier != null) {
            byId.put(id, FollowedTheme.of(id, earlier, sharesOf(story, earlier), today, emergedShare));
        }
        return id;
    }

    /** A rising story may replace the weaker half of its theme's features. */
    private Map<Integer, Float> sharesOf(Story story, @Nullable FollowedTheme earlier) {
        var shares = new LinkedHashMap<Integer, Float>();
        int kept = story.rising ? MOST_KEYS / 2 : MOST_KEYS;
        for (int i = 0; earlier != null && i < Math.min(earlier.keys().length, kept); i++) {
            shares.put(earlier.keys()[i], earlier.sharesBefore()[i]);
        }
        for (Feature feature : strongestOf(story)) {
            if (shares.size() < MOST_KEYS) {
                shares.putIfAbsent(feature.key(), (float) (feature.usual().voices() / volume));
            }
        }
        return shares;
    }

    List<FollowedTheme> followed() {
        return byId.values().stream()
                .sorted(Comparator.comparingInt(theme -> -theme.seen()))
                .limit(MOST_THEMES)
                .toList();
    }

    private static List<Feature> strongestOf(Story story) {
        return story.features.subList(0, Math.min(MOST_KEYS, story.features.size()));
    }

    private static String ownIdOf(Feature feature) {
        return Digests.shortId("theme", Integer.toString(feature.key()));
    }
}
