package org.tidewatch.core.explain;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.tidewatch.core.topic.Folding;
import org.tidewatch.core.topic.QueryMatcher;
import org.tidewatch.core.topic.Words;

/** Which posts of a sample a query matches, and which use each term. Parts of a sample can be read apart and joined. */
final class TermUses {
    /** The posts that use one term: the matches themselves, and the weight of the others. */
    static final class Uses {
        final List<SampledPost> matches = new ArrayList<>(0);
        double others;
        private int lastPost;

        private Uses plus(Uses later) {
            matches.addAll(later.matches);
            others += later.others;
            return this;
        }
    }

    final List<Preview.Post> matches = new ArrayList<>();
    final Map<String, Uses> byTerm = new HashMap<>();
    double others;
    private int posts;

    void add(Preview.Post timed, QueryMatcher query) {
        SampledPost post = timed.post();
        Words words = Words.in(post.text(), Folding.LOOSE);
        boolean match = query.matches(timed.passage(), timed.places(), words);
        if (match) {
            matches.add(timed);
        } else {
            others += post.weight();
        }
        posts++;
        Vocabulary.forEach(words, (term, start, end) -> addUse(term, post, match));
    }

    void addAll(TermUses later) {
        matches.addAll(later.matches);
        others += later.others;
        later.byTerm.forEach((term, uses) -> byTerm.merge(term, uses, Uses::plus));
    }

    private void addUse(String term, SampledPost post, boolean match) {
        Uses uses = byTerm.computeIfAbsent(term, unused -> new Uses());
        // A post counts once for a term, however often it repeats it.
        if (uses.lastPost != posts) {
            uses.lastPost = posts;
            if (match) {
                uses.matches.add(post);
            } else {
                uses.others += post.weight();
            }
        }
    }
}
