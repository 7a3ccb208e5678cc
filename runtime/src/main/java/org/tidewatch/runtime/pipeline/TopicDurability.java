package org.tidewatch.runtime.pipeline;

import static org.apache.kafka.common.config.TopicConfig.FLUSH_MESSAGES_INTERVAL_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG;

import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;

/** The settings without which an external Kafka can lose what it has acknowledged. */
final class TopicDurability {
    private TopicDurability() {}

    /** Only those that the topic lacks, since a hosted Kafka may forbid setting even what it has already. */
    static Map<String, String> lackingIn(Config present, int copies) {
        var lacking = new TreeMap<String, String>();
        if (copies == 1 && !has(present, FLUSH_MESSAGES_INTERVAL_CONFIG, "1")) {
            lacking.put(FLUSH_MESSAGES_INTERVAL_CONFIG, "1");
        }
        if (copies > 1 && has(present, MIN_IN_SYNC_REPLICAS_CONFIG, "1")) {
            lacking.put(MIN_IN_SYNC_REPLICAS_CONFIG, "2");
        }
        if (has(present, UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG, "true")) {
            lacking.put(UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG, "false");
        }
        return lacking;
    }

    private static boolean has(Config config, String key, String value) {
        ConfigEntry entry = config.get(key);
        return entry != null && value.equals(entry.value());
    }
}
