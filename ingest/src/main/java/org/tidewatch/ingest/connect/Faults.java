package org.tidewatch.ingest.connect;

import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpResponse;
import java.net.http.WebSocketHandshakeException;
import java.time.Duration;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.tidewatch.core.http.NetworkErrors;
import org.tidewatch.core.http.RetryAfter;

/** Puts what went wrong on the network into words that an operator can act on. */
final class Faults {
    private static final Duration LONGEST_RETRY_AFTER = Duration.ofMinutes(15);

    private Faults() {}

    static SourceFault refusal(URI address, HttpResponse<?> response) {
        int status = response.statusCode();

        return new SourceFault(
                SourceFault.Kind.REFUSED,
                "%s answered %s with %s"
                        .formatted(Http.place(address), address.getPath(), NetworkErrors.ofStatus(status)),
                status,
                ObjectUtils.min(RetryAfter.in(response.headers()), LONGEST_RETRY_AFTER));
    }

    static SourceFault of(URI address, Throwable error) {
        var handshake = ExceptionUtils.throwableOfType(error, WebSocketHandshakeException.class);
        if (handshake != null) {
            return refusal(address, handshake.getResponse());
        }
        return new SourceFault(
                SourceFault.Kind.NETWORK, Http.place(address) + proxyOf(address) + ": " + NetworkErrors.ofHttp(error));
    }

    private static String proxyOf(URI address) {
        ProxySelector selector = ProxySelector.getDefault();
        if (selector == null || address.getHost() == null) {
            return "";
        }
        return selector.select(URI.create(address.toString().replaceFirst("^ws", "http"))).stream()
                .limit(1)
                .filter(proxy -> proxy.type() == Proxy.Type.HTTP)
                .map(proxy -> (InetSocketAddress) proxy.address())
                .map(proxy -> " through the proxy " + proxy.getHostString() + ":" + proxy.getPort())
                .collect(Collectors.joining());
    }
}
