package org.tidewatch.core.theme;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.tidewatch.core.explain.Vocabulary;
import org.tidewatch.core.topic.Words;

/** Names a theme by the terms that many of its authors use and few others do. */
final class TypicalWords {
    private static final int MOST = 8;
    /** More than are listed, since a name in Chinese or Japanese is put together from several. */
    private static final int CANDIDATES = 24;
    /** How many times commoner a term must be in the theme than in the scope. */
    private static final double LEAST_LIFT = 2;
    /** Two terms make a phrase if this part of the uses of one have the other beside it. */
    private static final double TOGETHER = 0.7;

    private static final int LONGEST_UNSPACED = 12;

    private record Use(Reading reading, int start, int end, int key, Terms.Form form) {
        String folded() {
            return reading.words().folded().substring(start, end);
        }

        String spelling() {
            return (form == Terms.Form.HASHTAG ? "#" : "")
                    + Vocabulary.lowerCase(reading.words().spelling(start, end));
        }
    }

    /** A post, and its uses of the candidates. */
    private record Reading(int post, Words words, List<Use> uses) {}

    private final PeriodPosts posts;
    private final int[] members;
    private final Map<Integer, Reading> readings = new HashMap<>();
    private final Set<Integer> candidates;
    private final Set<Integer> named = new HashSet<>();

    private TypicalWords(PeriodPosts posts, int[] members, List<Integer> candidates) {
        this.posts = posts;
        this.members = members;
        this.candidates = new HashSet<>(candidates);
    }

    /** @param inTheme the terms that ten of the members' authors use */
    static List<String> of(
            PeriodPosts posts, int[] members, FeatureCounts.FeatureVoices[] inTheme, FeatureCounts terms, Past past) {
        record Scored(int key, double lift, double score) {}
        double voices = posts.onePerVoice(members).length;
        var scored = new ArrayList<Scored>();
        for (FeatureCounts.FeatureVoices term : inTheme) {
            double inScope = terms.voicesOf(terms.withKey(term.key()));
            double usual = past.days() == 0
                    ? inScope
                    : Math.min(inScope, past.ofTerm(term.key()).voices());
            double lift = term.voices() / voices / (usual / posts.volume());
            scored.add(new Scored(
                    term.key(), lift, term.voices() * Math.log1p(lift) * Math.sqrt(term.voices() / inScope)));
        }
        boolean anyStandsOut = scored.stream().anyMatch(term -> term.lift() >= LEAST_LIFT);
        List<Integer> best = scored.stream()
                .filter(term -> term.lift() >= LEAST_LIFT || !anyStandsOut)
                .sorted(Comparator.comparingDouble(Scored::score).reversed().thenComparingInt(Scored::key))
                .limit(CANDIDATES)
                .map(Scored::key)
                .toList();
        return new TypicalWords(posts, members, best).spell(best);
    }

    private List<String> spell(List<Integer> keys) {
        var words = new ArrayList<String>();
        for (int i = 0; i < keys.size() && words.size() < MOST; i++) {
            List<Use> uses = named.add(keys.get(i)) ? usesOf(keys.get(i)) : List.of();
            List<Use> whole = uses.stream()
                    .filter(use -> use.form() != Terms.Form.PART_OF_HASHTAG)
                    .toList();
            // A term that is mostly a part of hashtags is named by them, unless none of them is a candidate.
            if (3 * whole.size() < uses.size()
                    && uses.stream().filter(TypicalWords::isInCandidate).count() > uses.size() / 2) {
                continue;
            }
            List<Use> spelled = commonest(widened(whole.isEmpty() ? uses : whole), Use::spelling);
            if (!spelled.isEmpty()) {
                words.add(spelled.get(0).spelling());
            }
        }
        return List.copyOf(words);
    }

    private static boolean isInCandidate(Use part) {
        return part.reading().uses().stream()
                .anyMatch(use ->
                        use.form() == Terms.Form.HASHTAG && use.start() <= part.start() && part.end() <= use.end());
    }

    /** One use each, from about twice as many voices as a name needs. */
    private List<Use> usesOf(int key) {
        var uses = new ArrayList<Use>();
        int weight = 0;
        int lastVoice = 0;
        for (int i = 0;
                i < members.length && weight < 2 * PeriodPosts.MANY && uses.size() < 3 * PeriodPosts.MANY;
                i++) {
            int post = members[i];
            if (posts.isCounted(post)
                    && posts.voiceOf(post) != lastVoice
                    && Arrays.binarySearch(posts.get(post).terms(), key) >= 0) {
                lastVoice = posts.voiceOf(post);
                Use best = null;
                for (Use use : readings.computeIfAbsent(post, this::read).uses()) {
                    best = use.key() == key && (best == null || best.form() == Terms.Form.PART_OF_HASHTAG) ? use : best;
                }
                if (best != null) {
                    uses.add(best);
                    weight += best.form() == Terms.Form.PART_OF_HASHTAG ? 0 : posts.weightOf(post);
                }
            }
        }
        return uses;
    }

    private Reading read(int post) {
        var reading = new Reading(post, Terms.wordsOf(posts.get(post).text()), new ArrayList<>());
        Terms.forEach(reading.words(), posts.get(post).language(), (key, start, end, form) -> {
            if (candidates.contains(key)) {
                reading.uses().add(new Use(reading, start, end, key, form));
            }
        });
        return reading;
    }

    /** Joins "costa" and "rica", or the overlapping pairs of letters of one word. */
    private List<Use> widened(List<Use> uses) {
        var wider = new ArrayList<Use>();
        for (Use use : uses) {
            for (Use other : use.reading().uses()) {
                if (other.form() == use.form()
                        && !named.contains(other.key())
                        && (precedes(use, other) || precedes(other, use))) {
                    wider.add(new Use(
                            use.reading(),
                            Math.min(use.start(), other.start()),
                            Math.max(use.end(), other.end()),
                            other.key(),
                            use.form()));
                }
            }
        }
        List<Use> best = commonest(wider, Use::folded);
        if (best.size() < TOGETHER * uses.size()
                || best.stream()
                                .mapToInt(use -> posts.weightOf(use.reading().post()))
                                .sum()
                        < PeriodPosts.MANY) {
            return uses;
        }
        Use first = best.get(0);
        named.add(first.key());
        return first.form() == Terms.Form.PAIR && first.end() - first.start() < LONGEST_UNSPACED ? widened(best) : best;
    }

    private static boolean precedes(Use one, Use other) {
        if (one.form() == Terms.Form.PAIR) {
            return one.start() < other.start() && other.start() < one.end() && one.end() < other.end();
        }
        int gap = one.end();
        if (one.form() != Terms.Form.WORD || other.start() != gap + 1) {
            return false;
        }
        String between = one.reading().words().spelling(gap, gap + 1);
        return between.equals(" ") || between.equals("-");
    }

    private static List<Use> commonest(List<Use> uses, Function<Use, String> formOf) {
        var byForm = new TreeMap<String, List<Use>>();
        uses.forEach(use -> byForm.computeIfAbsent(formOf.apply(use), unused -> new ArrayList<>())
                .add(use));
        return byForm.values().stream().max(Comparator.comparingInt(List::size)).orElse(List.of());
    }
}
