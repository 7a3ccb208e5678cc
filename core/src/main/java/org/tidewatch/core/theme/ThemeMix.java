package org.tidewatch.core.theme;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.function.Function;
import org.tidewatch.core.language.LanguageTags;
import org.tidewatch.core.signal.Measures;

/** A theme's built-in signals, languages and places, the commonest first. Each is listed only if ten authors stand behind it. */
public record ThemeMix(Concern concern, List<Share> signals, List<Share> languages, List<Share> places) {
    private static final double RICH = 0.2;
    private static final int MOST_PLACES = 10;

    /** What at least ten authors, and a fifth of those who were scored, wrote. The most urgent comes first. */
    public enum Concern {
        SUICIDE,
        FEAR_OR_SADNESS,
        NONE
    }

    /** The base is the theme's posts or, for a signal, those of them that its task scored */
    public record Share(String name, int posts, int base) {}

    static ThemeMix of(PeriodPosts posts, int[] members) {
        var signals = new ArrayList<Share>();
        for (String signal : Measures.SIGNALS) {
            int[] counted = having(posts, members, List.of(signal));
            if (!signal.equals(Measures.POSTS) && posts.areMany(counted)) {
                int base = having(posts, members, List.of(Measures.denominatorOf(signal))).length;
                signals.add(new Share(signal, counted.length, Math.max(base, counted.length)));
            }
        }
        Concern concern = isRich(posts, members, List.of(Measures.SUICIDE_RELATED))
                ? Concern.SUICIDE
                : isRich(posts, members, List.of("emotion.fear", "emotion.sadness"))
                        ? Concern.FEAR_OR_SADNESS
                        : Concern.NONE;
        return new ThemeMix(
                concern,
                commonestFirst(signals, signals.size()),
                shares(
                        posts,
                        members,
                        post -> List.of(LanguageTags.orUndetermined(post.language())),
                        Integer.MAX_VALUE),
                shares(posts, members, ThemePost::places, MOST_PLACES));
    }

    private static boolean isRich(PeriodPosts posts, int[] members, List<String> signals) {
        int[] counted = having(posts, members, signals);
        int[] scored = having(posts, members, List.of(Measures.denominatorOf(signals.get(0))));
        return posts.areMany(counted) && posts.voicesOf(counted) >= RICH * posts.voicesOf(scored);
    }

    private static int[] having(PeriodPosts posts, int[] members, List<String> anyOf) {
        long mask = Measures.mask(anyOf);
        return Ints.filter(members, post -> (posts.get(post).measures() & mask) != 0);
    }

    private static List<Share> shares(
            PeriodPosts posts, int[] members, Function<ThemePost, List<String>> valuesOf, int most) {
        var byValue = new HashMap<String, Ints>();
        for (int post : members) {
            for (String value : valuesOf.apply(posts.get(post))) {
                byValue.computeIfAbsent(value, unused -> new Ints()).add(post);
            }
        }
        var shares = new ArrayList<Share>();
        byValue.forEach((value, having) -> {
            if (posts.areMany(having.toArray())) {
                shares.add(new Share(value, having.size(), members.length));
            }
        });
        return commonestFirst(shares, most);
    }

    private static List<Share> commonestFirst(List<Share> shares, int most) {
        shares.sort(Comparator.comparingInt(Share::posts).reversed().thenComparing(Share::name));
        return List.copyOf(shares.subList(0, Math.min(most, shares.size())));
    }
}
