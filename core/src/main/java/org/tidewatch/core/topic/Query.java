package org.tidewatch.core.topic;

import java.util.List;

/** A condition on a post's {@link Words} and language. A {@link QueryMatcher} applies it. */
public sealed interface Query permits Phrase, Query.Language, Query.AllOf, Query.AnyOf, Query.Not {
    /**
     * Reads words, {@code "phrases"}, {@code prefix*}, {@code *suffix}, {@code *infix*}, {@code =exact}, {@code lang:de},
     * parentheses, {@code NOT}, {@code AND} and {@code OR}.
     *
     * @throws QueryFault naming the fault and its position
     */
    static Query parse(String text) {
        return new QueryParser(text).parse();
    }

    /** The tag is {@code und} for posts whose language is unknown. */
    record Language(String tag) implements Query {}

    record AllOf(List<Query> terms) implements Query {}

    record AnyOf(List<Query> options) implements Query {}

    record Not(Query negated) implements Query {}
}
