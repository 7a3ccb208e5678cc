package org.tidewatch.core.explain;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.topic.QueryMatcher;

/**
 * How many of a peak's posts have words that report or mourn someone's death. The model knows only deaths by suicide,
 * and takes grief for plain sadness. A language model wrote the words, in the bundled model's languages.
 *
 * @param ofSelf the posts with none of those words, whose authors write of themselves
 * @param read the posts that were read with their text
 * @param usualShare of {@code posts} before the episode; 0 with no baseline
 */
public record Mourning(int posts, int ofSelf, int read, double usualShare) {
    /** Words that people use of their own death, such as "die", are left out. */
    private static final QueryMatcher DEATH = anyOf("""
            rip, "rest in peace", "rest easy", "has died", dies, "passed away", "passing of", "death of", "his death"
            "her death", "found dead", "his own life", "her own life", condolence*, obituary, mourn*, tribute*, vigil
            "ruhe in frieden", "ist tot", gestorben, verstorben*, beileid, nachruf, "trauer um", trauert, trauern, "tod von"
            "repose en paix", "est mort", "est morte", décès, décédé*, condoléances, deuil, obsèques, "mort de", hommage*
            "descanse en paz", "descansa en paz", qepd, falleci*, fallece, "ha muerto", murió, pésame, condolencias, "muerte de"
            "descanse em paz", faleceu, morreu, pêsames, "morte de"
            "riposa in pace", "è morto", "è morta", condoglianze, cordoglio, lutto, "morte di"
            "rust in vrede", "rust zacht", overleden, gecondoleerd, overlijden
            "spoczywaj w pokoju", zmarł, zmarła, "nie żyje", kondolencje
            скончался, скончалась, умер, умерла, соболезн*, "светлая память", "вечная память"
            وفاة, "رحمه الله", "رحمها الله", تعازي
            訃報, 死去, ご冥福, 逝去, 去世, 逝世, 哀悼, 一路走好
            """);

    /** Some are other words in another language, which errs on the side of distress. */
    private static final QueryMatcher SELF = anyOf("""
            i, me, my, myself, im, ich, mir, mich, je, j, moi, yo, mi, estoy, quiero, eu, mim, estou, quero, io, voglio
            ik, mij, mnie, jestem, chcę, я, мне, меня, хочу, أنا, نفسي, 私, 僕, 俺, 自分, 我
            """);

    /** Null if there is no post. */
    static @Nullable Mourning among(List<SampledPost> posts, List<SampledPost> baseline) {
        if (posts.isEmpty()) {
            return null;
        }
        List<SampledPost> others =
                posts.stream().filter(post -> !has(post, DEATH)).toList();
        return new Mourning(
                posts.size() - others.size(),
                (int) others.stream().filter(Mourning::isOfSelf).count(),
                posts.size(),
                (double) baseline.stream().filter(post -> has(post, DEATH)).count() / Math.max(1, baseline.size()));
    }

    static boolean isOfSelf(SampledPost post) {
        return has(post, SELF);
    }

    static boolean has(SampledPost post, QueryMatcher words) {
        return words.matches(new Passage(post.text(), null));
    }

    static QueryMatcher anyOf(String terms) {
        return QueryMatcher.of(String.join(" OR ", terms.strip().split(", |\n", -1)));
    }
}
