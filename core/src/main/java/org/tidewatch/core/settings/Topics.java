package org.tidewatch.core.settings;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.topic.Query;
import org.tidewatch.core.topic.TopicName;
import org.tidewatch.core.topic.TopicPack;

/** Reads topics, refusing the spellings in which YAML would silently change a query. */
final class Topics {
    private static final Pattern QUERY_SYNTAX = Pattern.compile("[\"()]|\\b(AND|OR|NOT)\\b");

    private Topics() {}

    static Map<String, String> queriesOf(Map<String, Value> topics) {
        var queries = new TreeMap<String, String>();
        topics.forEach((name, value) -> {
            TopicName.problemWith(name).ifPresent(value::refuse);
            queryOf(value).ifPresent(query -> queries.put(name, query));
        });
        return Collections.unmodifiableMap(queries);
    }

    /** Adds a topic for each pack that the file lists, and for each of the others. */
    static Map<String, String> withPacks(Map<String, String> queries, Value listed, List<TopicPack> others) {
        var all = new TreeMap<>(queries);
        for (Value item : listed.items()) {
            item.as(name -> TopicPack.addedTo(all, List.of(TopicPack.named(name))))
                    .ifPresent(all::putAll);
        }
        return Collections.unmodifiableMap(TopicPack.addedTo(all, others));
    }

    static Optional<String> queryOf(Value value) {
        if (value.losesHashtag()) {
            value.refuse("# starts a comment; leave it out, as a word also matches its hashtag");
            return Optional.empty();
        }
        if (value.isAbsent()) {
            value.refuse("needs a query, such as: heatwave OR \"heat wave\"");
        }
        return value.as(text -> query(text, value.isDoubleQuoted()));
    }

    private static String query(String text, boolean doubleQuoted) {
        if (doubleQuoted && text.contains(" ") && !QUERY_SYNTAX.matcher(text).find()) {
            throw new TidewatchException("YAML drops these quotes; write '\"%s\"' for the phrase, or %s for the words"
                    .formatted(text, text.replaceAll("\\s+", " AND ")));
        }
        try {
            Query.parse(text);
            return text;
        } catch (TidewatchException e) {
            throw new TidewatchException("in the query, " + e.getMessage(), e);
        }
    }
}
