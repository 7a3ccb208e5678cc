package org.tidewatch.runtime.embedded;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.blob.BlobServer;
import org.apache.flink.runtime.dispatcher.DispatcherGateway;
import org.apache.flink.runtime.dispatcher.SessionDispatcherFactory;
import org.apache.flink.runtime.dispatcher.runner.DefaultDispatcherRunnerFactory;
import org.apache.flink.runtime.entrypoint.component.DefaultDispatcherResourceManagerComponentFactory;
import org.apache.flink.runtime.entrypoint.component.DispatcherResourceManagerComponent;
import org.apache.flink.runtime.entrypoint.component.DispatcherResourceManagerComponentFactory;
import org.apache.flink.runtime.heartbeat.HeartbeatServices;
import org.apache.flink.runtime.metrics.MetricRegistry;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.resourcemanager.StandaloneResourceManagerFactory;
import org.apache.flink.runtime.rest.RestEndpointFactory;
import org.apache.flink.runtime.rest.handler.RestHandlerConfiguration;
import org.apache.flink.runtime.rest.handler.RestHandlerSpecification;
import org.apache.flink.runtime.rpc.FatalErrorHandler;
import org.apache.flink.runtime.security.token.DelegationTokenManager;
import org.apache.flink.runtime.webmonitor.WebMonitorEndpoint;
import org.apache.flink.runtime.webmonitor.retriever.MetricQueryServiceRetriever;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelInboundHandler;

/**
 * A MiniCluster that listens on no port once it has started. Flink's REST and blob servers take anyone's requests and
 * cannot be switched off; a job that is submitted in this process, with no jar, needs neither.
 */
final class PortlessMiniCluster extends MiniCluster {
    private final List<AutoCloseable> servers = new ArrayList<>();

    PortlessMiniCluster(MiniClusterConfiguration configuration) {
        super(configuration);
    }

    @Override
    public void start() throws Exception {
        super.start();
        for (AutoCloseable server : servers) {
            server.close();
        }
    }

    @Override
    protected Collection<? extends DispatcherResourceManagerComponent> createDispatcherResourceManagerComponents(
            Configuration configuration,
            RpcServiceFactory rpc,
            BlobServer blobs,
            HeartbeatServices heartbeats,
            DelegationTokenManager tokens,
            MetricRegistry metrics,
            MetricQueryServiceRetriever metricQueries,
            FatalErrorHandler fatalErrors)
            throws Exception {
        servers.add(blobs);
        return super.createDispatcherResourceManagerComponents(
                configuration, rpc, blobs, heartbeats, tokens, metrics, metricQueries, fatalErrors);
    }

    @Override
    protected DispatcherResourceManagerComponentFactory createDispatcherResourceManagerComponentFactory() {
        RestEndpointFactory<DispatcherGateway> noRoutes =
                (configuration, dispatcher, resourceManager, blobs, executor, metrics, election, fatalErrors) -> {
                    var rest = RestHandlerConfiguration.fromConfiguration(configuration);
                    var endpoint =
                            new WebMonitorEndpoint<DispatcherGateway>(
                                    dispatcher,
                                    configuration,
                                    rest,
                                    resourceManager,
                                    blobs,
                                    executor,
                                    metrics,
                                    election,
                                    RestEndpointFactory.createExecutionGraphCache(rest),
                                    fatalErrors) {
                                @Override
                                protected List<Tuple2<RestHandlerSpecification, ChannelInboundHandler>>
                                        initializeHandlers(CompletableFuture<String> address) {
                                    return new ArrayList<>();
                                }
                            };
                    servers.add(endpoint);
                    return endpoint;
                };
        return new DefaultDispatcherResourceManagerComponentFactory(
                DefaultDispatcherRunnerFactory.createSessionRunner(SessionDispatcherFactory.INSTANCE),
                StandaloneResourceManagerFactory.getInstance(),
                noRoutes);
    }
}
