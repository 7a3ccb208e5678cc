package org.tidewatch.core.topic;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.DimensionValue;

/** A condition on a post's {@link Words}, language and places. A {@link QueryMatcher} applies it. */
public sealed interface Query
        permits Phrase, Query.Language, Query.Place, Query.AllOf, Query.AnyOf, Query.Not, Query.Except, Query.Pack {
    /**
     * Reads words, {@code "phrases"}, {@code prefix*}, {@code *suffix}, {@code *infix*}, {@code =exact}, {@code lang:de}, {@code place:AT}, {@code origin:AT-7},
     * {@code pack:heat}, {@code except:}, parentheses, {@code NOT}, {@code AND} and {@code OR}.
     *
     * @throws QueryFault naming the fault and its position
     */
    static Query parse(String text) {
        return new QueryParser(text, code -> Optional.empty()).parse();
    }

    /**
     * The same for a query that is to be counted. It also refuses a region that is neither ISO's nor the team's own.
     *
     * @param places null where none are found, which refuses every place
     */
    static Query parse(String text, @Nullable PlaceSettings places) {
        return new QueryParser(text, code -> PlaceTerms.problemWith(code, places)).parse();
    }

    /** Whether any of its terms is a {@link Place}. */
    default boolean asksForPlaces() {
        return this instanceof Place || parts().stream().anyMatch(Query::asksForPlaces);
    }

    /** The queries that this one is made of, without any exceptions. */
    default List<Query> parts() {
        return List.of();
    }

    /** A post has the value among its named places, or as its origin. */
    record Place(DimensionValue value) implements Query {}

    /** The tag is {@code und} for posts whose language is unknown. */
    record Language(String tag) implements Query {}

    record AllOf(List<Query> terms) implements Query {
        @Override
        public List<Query> parts() {
            return terms;
        }
    }

    record AnyOf(List<Query> options) implements Query {
        @Override
        public List<Query> parts() {
            return options;
        }
    }

    record Not(Query negated) implements Query {
        @Override
        public List<Query> parts() {
            return List.of(negated);
        }
    }

    /** The query, for which a word does not count where it lies inside one of the phrases. It still counts elsewhere. */
    record Except(Query query, List<Phrase> phrases) implements Query {
        @Override
        public List<Query> parts() {
            return List.of(query);
        }
    }

    /** What a {@link TopicPack}'s name stands for. */
    record Pack(Query query) implements Query {
        @Override
        public List<Query> parts() {
            return List.of(query);
        }
    }
}
