import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.logging.LogManager;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/**
 * A user's own broker, on loopback. Each line of standard input becomes a record of its topic "posts". Arguments: a
 * folder and two ports.
 */
final class FeedKafka {
    public static void main(String[] arguments) throws Exception {
        LogManager.getLogManager().reset();
        String folder = arguments[0];
        String broker = "127.0.0.1:" + arguments[1];
        String controller = "127.0.0.1:" + arguments[2];
        new Formatter()
                .setPrintStream(System.err)
                .setClusterId(Uuid.randomUuid().toString())
                .setNodeId(1)
                .setControllerListenerName("CONTROLLER")
                .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
                .setDirectories(List.of(folder))
                .setMetadataLogDirectory(folder)
                .run();
        var settings = new Properties();
        settings.putAll(Map.of(
                "node.id", "1",
                "process.roles", "broker,controller",
                "log.dirs", folder,
                "listeners", "PLAINTEXT://" + broker + ",CONTROLLER://" + controller,
                "controller.listener.names", "CONTROLLER",
                "controller.quorum.voters", "1@" + controller,
                "offsets.topic.replication.factor", "1"));
        new KafkaRaftServer(KafkaConfig.fromProps(settings, false), Time.SYSTEM).startup();

        var strings = new StringSerializer();
        var producer = new KafkaProducer<>(Map.of("bootstrap.servers", broker), strings, strings);
        producer.send(new ProducerRecord<>("posts", "")).get();
        System.out.println("ready");
        new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .forEach(line -> producer.send(new ProducerRecord<>("posts", line)));
        System.exit(0);
    }
}
