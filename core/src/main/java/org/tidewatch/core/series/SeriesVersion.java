package org.tidewatch.core.series;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.ZoneId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Digests;
import org.tidewatch.core.time.Calendar;

/**
 * Everything that decides a topic's numbers. Values of different versions are never added, and are compared only
 * through a {@link Handover}.
 *
 * @param query empty for the topic {@code all}
 * @param model the scorer's fingerprint
 * @param sources the names of the sources that are added up in {@link Slice#ALL}
 * @param identifier the id of the language identifier; empty where posts kept the language that they declared
 * @param wordRules the id of the {@link org.tidewatch.core.topic.WordRules}, which also decide the masks, and so the scores of {@code all}
 * @param gazetteer the fingerprint of what found the places; empty where none were found
 * @param seed the id of the {@link org.tidewatch.core.seed.Seed} that it was counted from; empty for what a data set collected itself
 * @param sample null where every post is scored
 */
public record SeriesVersion(
        String topic,
        String query,
        String zone,
        String model,
        String sources,
        String identifier,
        String wordRules,
        String gazetteer,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) String seed,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable ScoringSample sample) {
    public static final String ALL_TOPIC = "all";
    /** Begins the id of a seeded version, so that every table that names a version shows it. */
    public static final String SEEDED = "seeded_";

    public SeriesVersion {
        // What release 0.1.0 saved has none.
        identifier = Objects.requireNonNullElse(identifier, "");
        wordRules = Objects.requireNonNullElse(wordRules, "");
        gazetteer = Objects.requireNonNullElse(gazetteer, "");
        seed = Objects.requireNonNullElse(seed, "");
    }

    public SeriesVersion(
            String topic,
            String query,
            String zone,
            String model,
            String sources,
            String identifier,
            String wordRules,
            String gazetteer) {
        this(topic, query, zone, model, sources, identifier, wordRules, gazetteer, "", null);
    }

    /** The same counting of a seed's posts or, with the empty text, of the data set's own. */
    public SeriesVersion withSeed(String other) {
        return new SeriesVersion(topic, query, zone, model, sources, identifier, wordRules, gazetteer, other, sample);
    }

    public boolean seeded() {
        return !seed.isEmpty();
    }

    public String id() {
        if (seeded()) {
            return SEEDED + Digests.shortId(withSeed("").id(), seed);
        }
        if (sample != null) {
            return Digests.shortId(withSample(null).id(), sample.percent(), Long.toString(sample.seed()));
        }
        if (!gazetteer.isEmpty()) {
            return Digests.shortId(topic, query, zone, model, sources, identifier, wordRules, gazetteer);
        }
        if (!wordRules.isEmpty()) {
            return Digests.shortId(topic, query, zone, model, sources, identifier, wordRules);
        }
        return identifier.isEmpty()
                ? Digests.shortId(topic, query, zone, model, sources)
                : Digests.shortId(topic, query, zone, model, sources, identifier);
    }

    public SeriesVersion withGazetteer(String other) {
        return new SeriesVersion(topic, query, zone, model, sources, identifier, wordRules, other, seed, sample);
    }

    public Calendar calendar() {
        return new Calendar(ZoneId.of(zone));
    }

    /** The version that holds this one's denominator for {@code posts}. */
    public SeriesVersion population() {
        return new SeriesVersion(ALL_TOPIC, "", zone, model, sources, identifier, wordRules, gazetteer, seed, sample);
    }

    public SeriesVersion withSample(@Nullable ScoringSample other) {
        return new SeriesVersion(topic, query, zone, model, sources, identifier, wordRules, gazetteer, seed, other);
    }

    /** The part of its posts that is meant to be scored. */
    public double scoredShare() {
        return sample != null && topic.equals(ALL_TOPIC) ? sample.rate() : 1;
    }
}
