package org.tidewatch.core.theme;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One call of {@link Themes#find}: it counts features, joins them into stories, and has each story judged. */
final class ThemeSearch {
    /** From this strength a feature starts or joins a story. */
    private static final double RISING = 3.5;

    private static final int MOST_STEADY = 100;
    private static final int MOST_RISING = 100;

    private final ThemePeriod period;
    private final ThemeHistory history;
    private final PeriodPosts posts;
    private final Past past;
    private final boolean judged;
    private final FeatureCounts terms;
    private final float[] mean;
    private final MeaningPast meaning;
    private final MeaningGroups groups;
    private final Stories stories;
    private final Following following;
    private final boolean meaningJudged;

    ThemeSearch(ThemePeriod period, List<ThemePost> given, ThemeHistory earlier, int leastDays) {
        this.period = period;
        history = earlier.before(period);
        posts = new PeriodPosts(given, period);
        terms = new FeatureCounts(posts, post -> posts.get(post).terms());
        past = new Past(history, period, posts, terms);
        judged = past.days() >= leastDays;
        mean = Embeddings.meanOf(posts);
        meaning = history.meaning().fitting(mean);
        meaningJudged = judged && meaning.days() >= leastDays;
        var embeddings = new Embeddings(posts, meaning.mean());
        groups = new MeaningGroups(posts, embeddings, meaning, meaningJudged, past, period.day());
        stories = new Stories(posts, embeddings);
        following = new Following(history.followed(), period.day(), posts.volume());
    }

    Themes run() {
        var rising = new ArrayList<Feature>();
        var steady = new ArrayList<Feature>();
        for (Feature feature : notableTerms()) {
            (feature.strength() >= RISING ? rising : steady).add(feature);
        }
        for (Feature feature : groups.features()) {
            (meaningJudged && feature.strength() >= RISING ? rising : steady).add(feature);
        }
        stories.addRising(rising, groups);
        steady.sort(Comparator.comparing((Feature feature) -> !feature.isTerm())
                .thenComparingInt(feature -> -feature.voices()));
        steady.stream()
                .collect(Collectors.groupingBy(following::idOf, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .limit(MOST_STEADY)
                .forEach(stories::addSteady);
        var judge = new StoryJudge(
                period,
                posts,
                past,
                stories,
                terms.common().length + groups.features().size());
        var themes = new ArrayList<Theme>();
        for (Story story : stories.all()) {
            if (!story.rising || themes.size() < MOST_RISING) {
                themeOf(story, judge).ifPresent(themes::add);
            }
        }
        return new Themes(ranked(themes), judged, nextHistory(themes));
    }

    /** Those that rise, or that carry an earlier theme on. */
    private List<Feature> notableTerms() {
        int[] notable = Ints.filter(judged ? terms.common() : new int[0], term -> {
            int key = terms.keyOf(term);
            return past.ofTerm(key).strengthOf(terms.voicesOf(term)) >= RISING
                    || following.carriesOn(key, terms.voicesOf(term));
        });
        int[][] having = terms.postsOf(notable);
        return IntStream.range(0, notable.length)
                .mapToObj(i -> new Feature(
                        terms.keyOf(notable[i]),
                        Feature.Kind.TERM,
                        having[i],
                        terms.voicesOf(notable[i]),
                        past.ofTerm(terms.keyOf(notable[i]))))
                .toList();
    }

    private Optional<Theme> themeOf(Story story, StoryJudge judge) {
        int[] members = story.members();
        FeatureCounts.FeatureVoices[] inTheme = terms.among(members);
        if (inTheme.length == 0 && !story.rising) {
            return Optional.empty();
        }
        FollowedTheme continued = following.continuedBy(story);
        ThemeMix mix = ThemeMix.of(posts, members);
        StoryJudge.Verdict verdict = judge.of(story, members, mix.concern(), inTheme, continued);
        double emergedShare = verdict.emerging() && period.closesDay()
                ? (double) posts.onePerVoice(members).length / posts.volume()
                : 0;
        return Optional.of(new Theme(
                following.note(story, continued, emergedShare),
                0,
                TypicalWords.of(posts, members, inTheme, terms, past),
                members.length,
                posts.voicesOf(members),
                meaningJudged || (judged && story.lead().isTerm()) ? verdict.expected() : null,
                verdict.emerging(),
                verdict.strength(),
                verdict.chance(),
                mix,
                Arrays.stream(members).mapToObj(posts::get).toList()));
    }

    private static List<Theme> ranked(List<Theme> themes) {
        themes.sort(Comparator.comparing((Theme theme) -> !theme.emerging())
                .thenComparing(theme -> theme.emerging() ? theme.mix().concern() : ThemeMix.Concern.NONE)
                .thenComparingDouble(theme -> theme.emerging() ? -theme.strength() : -theme.authors())
                .thenComparing(Theme::id));
        return IntStream.range(0, themes.size())
                .mapToObj(i -> themes.get(i).ranked(i + 1))
                .toList();
    }

    private ThemeHistory nextHistory(List<Theme> themes) {
        if (!period.closesDay()) {
            return new ThemeHistory(history.days(), history.rare(), history.meaning(), following.followed());
        }
        List<FeatureCounts> kinds = List.of(terms, groups.counts());
        double strongest = themes.stream()
                .filter(Theme::emerging)
                .mapToDouble(Theme::strength)
                .max()
                .orElse(0);
        PastDay today = PastDay.of(period.day(), strongest, posts, kinds);
        var days = new ArrayList<>(history.days());
        int daysLater =
                days.isEmpty() ? 0 : today.day() - days.get(days.size() - 1).day();
        days.add(today);
        return new ThemeHistory(
                List.copyOf(days),
                history.rare().plus(today, daysLater, kinds),
                meaning.plus(today.day(), mean, groups.groups()),
                following.followed());
    }
}
