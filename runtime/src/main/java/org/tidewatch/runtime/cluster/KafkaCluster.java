package org.tidewatch.runtime.cluster;

import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.DescribeClusterResult;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.tidewatch.core.KafkaAccess;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.settings.ClusterSettings;

/** Tries an external Kafka, so that a wrong address or login is named at once and not after a client's retries. */
public final class KafkaCluster {
    private static final int PATIENCE_MILLIS = 20_000;

    private KafkaCluster() {}

    public static KafkaAccess reach(ClusterSettings.Kafka settings) {
        countBrokers(settings);
        return settings.access();
    }

    public static int countBrokers(ClusterSettings.Kafka settings) {
        return ask(settings, DescribeClusterResult::nodes).size();
    }

    static String idOf(ClusterSettings.Kafka settings) {
        return ask(settings, DescribeClusterResult::clusterId);
    }

    private static <T> T ask(ClusterSettings.Kafka settings, Function<DescribeClusterResult, KafkaFuture<T>> question) {
        KafkaAccess access = settings.access();
        try (var admin = Admin.create(access.with(Map.of()))) {
            return question.apply(admin.describeCluster(new DescribeClusterOptions().timeoutMs(PATIENCE_MILLIS)))
                    .get();
        } catch (ExecutionException | KafkaException e) {
            // The failure is not passed on to the log: Kafka quotes parts of a login that it cannot parse.
            throw new TidewatchException("Cannot use " + access + ": " + causeOf(e));
        } catch (InterruptedException e) {
            throw new CancellationException();
        }
    }

    private static String causeOf(Exception error) {
        Throwable root = ExceptionUtils.getRootCause(error);
        if (root instanceof org.apache.kafka.common.errors.TimeoutException) {
            return "it gives no answer. Check the address, and that security.protocol is the listener's.";
        }
        if (ExceptionUtils.getStackTrace(error).contains("org.apache.kafka.common.security.Jaas")) {
            return "sasl.jaas.config is missing or unreadable. It takes a login module, 'required', its options and a"
                    + " semicolon.";
        }
        return String.valueOf(root.getMessage());
    }
}
