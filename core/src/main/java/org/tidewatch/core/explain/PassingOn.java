package org.tidewatch.core.explain;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.post.Link;
import org.tidewatch.core.topic.QueryMatcher;
import org.tidewatch.core.topic.Words;

/**
 * How many of a peak's posts pass something on or talk of what is going round. Few do it in the same way, so these are
 * counted together: copies, the commonest link, hashtag and phrase, and words of hearsay, which a language model wrote.
 *
 * @param ofSelf the posts that are no copies, and whose authors write of themselves
 * @param read the posts that were read with their text
 * @param usualShare of the posts before the episode, those with words of hearsay; 0 with no baseline
 */
public record PassingOn(int posts, int ofSelf, int read, double usualShare) {
    private static final int PHRASE_WORDS = 4;

    // What a link, a hashtag or a phrase needs to count.
    private static final int LEAST_USES = 5;
    private static final double LEAST_SHARE = 0.1;
    private static final double TIMES_USUAL = 4;

    private static final QueryMatcher HEARSAY = Mourning.anyOf("""
            viral*, hoax, fake, meme, memes, trend, trending, challenge, video, vidéo, vídeo, clip, screenshot*, whatsapp, tiktok
            rumour*, rumor*, debunk*, "fact check", "is it true", "is this true", "if true", "is this real", apparently
            "going around", "going round", "please share", sharing, forwarded, "sent me", "have you seen", "the article"
            remix*, views, "my feed", "my timeline", "group chat", "chain message", misinformation
            gerücht*, kettenbrief*, faktencheck, falschmeldung*, angeblich, "stimmt das", teilen, geteilt, weitergeleitet
            rumeur*, intox, canular, "c'est vrai", "il paraît", partagez, "faites tourner", "vous avez vu", dément
            bulo, bulos, "es verdad", "es cierto", "dicen que", compartan, comparte, reenviado, difundir, desmiente
            boato*, "é verdade", compartilh*, bufala, "è vero", condividete, gerucht*, "klopt het", doorgestuurd
            plotk*, "czy to prawda", udostępnij*, слух, слухи, фейк, репост, إشاعة, شائعة, デマ, 拡散, 谣言, 转发
            """);

    /** Null if there is no post. {@code copied} has the posts of each text that is being copied. */
    static @Nullable PassingOn among(
            List<SampledPost> posts, List<SampledPost> baseline, List<List<SampledPost>> copied) {
        if (posts.isEmpty()) {
            return null;
        }
        Set<String> copies =
                copied.stream().flatMap(List::stream).map(SampledPost::id).collect(Collectors.toSet());
        var passing = new HashSet<>(copies);
        passing.addAll(withCommonest(
                posts, baseline, post -> post.links().stream().map(Link::key).toList()));
        passing.addAll(withCommonest(posts, baseline, Vocabulary::hashtagsOf));
        passing.addAll(withCommonest(posts, baseline, PassingOn::phrasesOf));
        return new PassingOn(
                (int) posts.stream()
                        .filter(post -> passing.contains(post.id()) || Mourning.has(post, HEARSAY))
                        .count(),
                (int) posts.stream()
                        .filter(post -> !copies.contains(post.id()) && Mourning.isOfSelf(post))
                        .count(),
                posts.size(),
                (double) baseline.stream()
                                .filter(post -> Mourning.has(post, HEARSAY))
                                .count()
                        / Math.max(1, baseline.size()));
    }

    /** The ids of the posts with the commonest term that was rare before. */
    private static List<String> withCommonest(
            List<SampledPost> posts, List<SampledPost> baseline, Function<SampledPost, Collection<String>> termsOf) {
        Map<String, List<SampledPost>> earlier = Rising.usesIn(baseline, termsOf);
        return Rising.usesIn(posts, termsOf).entrySet().stream()
                .filter(term -> term.getValue().size() >= Math.max(LEAST_USES, LEAST_SHARE * posts.size()))
                .filter(term -> (double) term.getValue().size() * baseline.size()
                        >= TIMES_USUAL
                                * earlier.getOrDefault(term.getKey(), List.of()).size()
                                * posts.size())
                .map(Map.Entry::getValue)
                .max(Comparator.comparingInt(List::size))
                .orElse(List.of())
                .stream()
                .map(SampledPost::id)
                .toList();
    }

    private static Set<String> phrasesOf(SampledPost post) {
        List<String> words = Words.of(post.text());
        return IntStream.rangeClosed(PHRASE_WORDS, words.size())
                .mapToObj(end -> String.join(" ", words.subList(end - PHRASE_WORDS, end)))
                .collect(Collectors.toSet());
    }
}
