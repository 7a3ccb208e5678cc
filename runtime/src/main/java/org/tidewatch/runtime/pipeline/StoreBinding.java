package org.tidewatch.runtime.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.function.Supplier;
import org.apache.kafka.clients.admin.TopicDescription;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.Digests;
import org.tidewatch.core.KafkaAccess;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.ingest.Pseudonyms;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.intake.Anchors;

/**
 * Ties a data set's store to one Kafka topic and one secret. With another topic the stored offsets would mean other
 * records, and with another secret each post and author would look new, so the counts would be wrong with no error.
 */
public record StoreBinding(
        Supplier<KafkaAccess> kafka, ClusterSettings cluster, Supplier<Store> store, DataSet dataSet) {
    private static final String TOPIC = "posts topic";
    private static final String PARTITIONS = "partitions";
    private static final String SECRET = "secret";

    /** Makes the topics that are not there yet, and returns how many partitions take posts. Any that were added later take none. */
    public int prepareTopics() {
        try (var topics = new KafkaTopics(kafka.get())) {
            TopicDescription posts = topics.ensure(dataSet, cluster.kafka());
            if (!needsChecking()) {
                return posts.partitions().size();
            }
            requireOwn(posts, topics.isUsed(posts.name()));
            Anchors anchors = store.get().anchors();
            anchors.agree(
                    dataSet.id(),
                    PARTITIONS,
                    Integer.toString(posts.partitions().size()));
            return Integer.parseInt(anchors.find(dataSet.id(), PARTITIONS).orElseThrow());
        }
    }

    public static Pseudonyms pseudonymsOf(Store store, DataSet dataSet, String secret) {
        if (!store.anchors().agree(dataSet.id(), SECRET, Digests.shortId(SECRET, secret))) {
            throw new TidewatchException(("The pseudonyms of '%s' were made with another secret. Give every process the"
                            + " same cluster.secret or, if there was none, use the first state folder.")
                    .formatted(dataSet.id()));
        }
        return new Pseudonyms(secret.getBytes(UTF_8));
    }

    /** A replay writes all of its posts in one run, so only a live data set needs its secret again. */
    Pseudonyms pseudonyms(String secret) {
        return dataSet.kind() == DataSet.Kind.LIVE
                ? pseudonymsOf(store.get(), dataSet, secret)
                : new Pseudonyms(secret.getBytes(UTF_8));
    }

    /** A replay on embedded services need not wait for the store. */
    private boolean needsChecking() {
        return cluster.isShared() || dataSet.kind() == DataSet.Kind.LIVE;
    }

    private void requireOwn(TopicDescription posts, boolean used) {
        Anchors anchors = store.get().anchors();
        if (used && cluster.kafka() != null && anchors.find(dataSet.id(), TOPIC).isEmpty()) {
            throw new TidewatchException(("%s has the topic %s of an installation with another store. Use that"
                            + " installation's database, or a Kafka of its own for this one.")
                    .formatted(kafka.get(), posts.name()));
        }
        if (!anchors.agree(dataSet.id(), TOPIC, posts.topicId().toString())) {
            throw new TidewatchException(("The store's '%s' was counted from another Kafka, or %s was deleted since. Go"
                            + " back to that Kafka, or begin with an empty store.")
                    .formatted(dataSet.id(), posts.name()));
        }
    }
}
