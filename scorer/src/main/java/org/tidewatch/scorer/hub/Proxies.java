package org.tidewatch.scorer.hub;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tidewatch.core.TidewatchException;

/** The proxy variables that other clients of the Hub obey. Where they name none, Java's own settings apply. */
final class Proxies extends ProxySelector {
    private static final Pattern ADDRESS = Pattern.compile("(?:http://)?([\\w.-]+)(?::(\\d{1,5}))?/?");

    private final HubSettings settings;

    Proxies(HubSettings settings) {
        this.settings = settings;
    }

    @Override
    public void connectFailed(URI target, SocketAddress proxy, IOException cause) {}

    @Override
    public List<Proxy> select(URI target) {
        String variable = target.getScheme() + "_proxy";
        return inEitherCase(variable)
                .map(address -> List.of(isExempt(target.getHost()) ? Proxy.NO_PROXY : parse(variable, address)))
                .orElseGet(() -> getDefault().select(target));
    }

    private boolean isExempt(String host) {
        return Arrays.stream(inEitherCase("no_proxy").orElse("").split("[,\\s]+"))
                .map(domain -> domain.replaceFirst("^\\*?\\.", ""))
                .anyMatch(domain -> domain.equals("*") || host.equals(domain) || host.endsWith("." + domain));
    }

    private static Proxy parse(String variable, String address) {
        Matcher parts = ADDRESS.matcher(address);
        int port = !parts.matches() ? 0 : parts.group(2) == null ? 80 : Integer.parseInt(parts.group(2));
        if (port < 1 || port > 65_535) {
            throw new TidewatchException(variable.toUpperCase(Locale.ROOT)
                    + " must have the form http://host:port. A proxy that needs a login is not supported.");
        }
        return new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(parts.group(1), port));
    }

    private Optional<String> inEitherCase(String name) {
        return settings.variable(name).or(() -> settings.variable(name.toUpperCase(Locale.ROOT)));
    }
}
