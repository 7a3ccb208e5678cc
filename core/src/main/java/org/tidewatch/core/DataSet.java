package org.tidewatch.core;

import java.io.Serializable;
import java.util.Optional;

/**
 * Series that belong together: one replay, or one live stream. Data sets share no Kafka topic and no stored row.
 *
 * @param id safe in Kafka topic names and links
 * @param name the user's own words
 * @param synthetic whether any of its posts was generated, which must be said wherever it is shown
 */
public record DataSet(String id, String name, Kind kind, boolean synthetic) implements Serializable {
    public enum Kind {
        /** An archive: bounded, and nothing in it is late. */
        REPLAY,
        /** A generated live stream, which guests may see. */
        DEMO,
        /** What {@code run} collects. */
        LIVE
    }

    /** An installation has one live data set. */
    public static final DataSet LIVE = new DataSet("live", "Live", Kind.LIVE);

    public static final DataSet DEMO = new DataSet("demo", "Demo (synthetic)", Kind.DEMO);

    public DataSet {
        synthetic |= kind == Kind.DEMO;
    }

    public DataSet(String id, String name, Kind kind) {
        this(id, name, kind, false);
    }

    public DataSet asSynthetic() {
        return new DataSet(id, name, kind, true);
    }

    /** Begins the name of each of its Kafka topics, and of no other data set's. */
    public static String topicPrefixOf(String id) {
        return "tidewatch." + id + ".";
    }

    public String topicPrefix() {
        return topicPrefixOf(id);
    }

    /** The id of the data set that a Kafka topic belongs to, if it is one of Tidewatch's. */
    public static Optional<String> idIn(String topic) {
        String[] parts = topic.split("\\.", 3);
        return parts.length == 3 && parts[0].equals("tidewatch") ? Optional.of(parts[1]) : Optional.empty();
    }

    public String postsTopic() {
        return topicPrefix() + "posts";
    }

    /** Has one partition, so that a progress marker follows the rows it speaks of. */
    public String signalsTopic() {
        return topicPrefix() + "signals";
    }

    /** Holds the plans, so that the job can run on while they change. A replay has one plan, and no such topic. */
    public String plansTopic() {
        return topicPrefix() + "plans";
    }

    /** Has one partition, and holds text. */
    public String evidenceTopic() {
        return topicPrefix() + "evidence";
    }

    /** Has one partition, and holds the text and the embeddings of a replay that finds themes. */
    public String themesTopic() {
        return topicPrefix() + "themes";
    }

    /** Has one partition, like the signals topic. */
    public String alertsTopic() {
        return topicPrefix() + "alerts";
    }
}
