package org.tidewatch.core.settings;

import java.net.URI;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.access.OidcSettings;
import org.tidewatch.core.access.Role;
import org.tidewatch.core.access.WebSettings;

/** Reads the section {@code web}. */
record WebReader(Secrets secrets) {
    private static final int SHORTEST_TOKEN = 32;

    static WebSettings read(Value section, Map<String, String> environment) {
        return Section.read(section, new WebReader(new Secrets(environment, true))::web);
    }

    private WebSettings web(Section keys) {
        Value addressKey = keys.get("address");
        String address = addressKey.as(Addresses::listener).orElse(WebSettings.DEFAULT.address());
        int port = keys.get("port").integer(1, Addresses.LAST_PORT).orElse(WebSettings.DEFAULT.port());
        Value urlKey = keys.get("url");
        URI url = urlKey.as(WebReader::origin).orElse(null);
        Value tokenKey = keys.get("token");
        Secret token = optionalSecret(tokenKey, "TIDEWATCH_TOKEN", SHORTEST_TOKEN);
        if (token != null && !token.value().matches("[\\w-]*")) {
            tokenKey.refuse("goes into links, so it may hold only letters, digits, '-' and '_'");
        }
        Value oidcKey = keys.get("oidc");
        OidcSettings oidc = oidcKey.isAbsent() ? null : Section.read(oidcKey, this::oidc);
        if (oidc != null && !Addresses.isLoopback(address)) {
            urlKey.required("url: https://tidewatch.example.org");
        }
        try {
            return new WebSettings(address, port, url, token, oidc);
        } catch (TidewatchException e) {
            addressKey.refuse(String.valueOf(e.getMessage()));
            return WebSettings.DEFAULT;
        }
    }

    private OidcSettings oidc(Section keys) {
        URI issuer = keys.get("issuer")
                .required("issuer: https://login.example.org")
                .as(Addresses::api)
                .orElse(URI.create(""));
        String clientId =
                keys.get("client_id").required("client_id: tidewatch").text().orElse("");
        Secret clientSecret = optionalSecret(keys.get("client_secret"), "OIDC_CLIENT_SECRET", 1);
        List<String> scopes = keys.get("scopes").each(Function.identity());
        String nameClaim = keys.get("name_claim").text().orElse("preferred_username");
        List<String> roleClaims =
                keys.get("role_claim").text().map(List::of).orElse(OidcSettings.usualRoleClaims(clientId));
        Value rolesKey = keys.get("roles");
        Map<Role, List<String>> roles = Section.read(rolesKey, WebReader::roles);
        if (roles.values().stream().allMatch(List::isEmpty)) {
            rolesKey.missing("roles: {admin: [GROUP]}");
        }
        return new OidcSettings(
                issuer,
                clientId,
                clientSecret,
                scopes.isEmpty() ? List.of("email", "profile") : scopes,
                nameClaim,
                roleClaims,
                roles,
                keys.get("session").duration("5m", "30d").orElse(Duration.ofHours(12)));
    }

    private static Map<Role, List<String>> roles(Section keys) {
        var roles = new EnumMap<Role, List<String>>(Role.class);
        for (Role role : Role.values()) {
            roles.put(role, keys.get(role.id()).each(Function.identity()));
        }
        return roles;
    }

    private @Nullable Secret optionalSecret(Value value, String usualName, int leastLength) {
        return value.isAbsent() ? null : secrets.token(value, usualName, leastLength);
    }

    private static URI origin(String text) {
        URI address = Addresses.api(text);
        if (address.getPath().length() > 1) {
            throw new TidewatchException("cannot have a path; give Tidewatch a host name of its own");
        }
        return URI.create(address.getScheme() + "://" + address.getRawAuthority());
    }
}
