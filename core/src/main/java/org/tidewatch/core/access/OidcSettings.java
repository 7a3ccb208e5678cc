package org.tidewatch.core.access;

import java.net.URI;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.settings.Secret;

/**
 * Signing in through an OpenID Connect provider.
 *
 * @param clientSecret null for a public client
 * @param roleClaims each a claim's name, or a path into nested ones with dots between
 * @param roles the values of those claims that grant each role
 * @param session how long a sign-in lasts
 */
public record OidcSettings(
        URI issuer,
        String clientId,
        @Nullable Secret clientSecret,
        List<String> scopes,
        String nameClaim,
        List<String> roleClaims,
        Map<Role, List<String>> roles,
        Duration session) {
    private static final String ANYONE = "*";

    /** Where most providers put groups, where Entra ID puts app roles, and where Keycloak puts its two kinds of role. */
    public static List<String> usualRoleClaims(String clientId) {
        return List.of("groups", "roles", "realm_access.roles", "resource_access." + clientId + ".roles");
    }

    /** The highest role that the claims' values grant. */
    public Optional<Role> roleOf(Collection<String> values) {
        return roles.entrySet().stream()
                .filter(grant -> grant.getValue().stream().anyMatch(one -> grants(one, values)))
                .map(Map.Entry::getKey)
                .max(Comparator.naturalOrder());
    }

    /** Keycloak sends a group's path. So "it" stands for "/it", but not for "/guests/it", which is another group. */
    private static boolean grants(String listed, Collection<String> values) {
        return listed.equals(ANYONE) || values.contains(listed) || values.contains("/" + listed);
    }
}
