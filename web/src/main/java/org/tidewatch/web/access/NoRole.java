package org.tidewatch.web.access;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Says what a provider sent for someone who got no role, so that whoever writes the settings can see what to list. */
final class NoRole {
    private static final int MOST_VALUES = 50;
    private static final int LONGEST_VALUE = 200;

    private NoRole() {}

    static String explain(Claims claims, List<String> roleClaims) {
        var sentences = new ArrayList<String>();
        String received = roleClaims.stream()
                .filter(claims::has)
                .map(claim -> claim + ": " + valuesOf(claims, claim))
                .collect(joining("; "));
        sentences.add(
                received.isEmpty()
                        ? "The provider sent no claim " + String.join(" or ", roleClaims) + "."
                        : "The provider sent " + received + ". None of that is in web.oidc.roles.");
        if (claims.omitsGroups()) {
            sentences.add("It left out the groups, because there are too many. In Entra ID, assign app roles, or send"
                    + " only the groups that are assigned to the application.");
        } else if (roleClaims.contains("groups") && !claims.has("groups")) {
            sentences.add("Keycloak sends groups only if the client has a Group Membership mapper.");
        }
        return String.join(" ", sentences);
    }

    private static String valuesOf(Claims claims, String claim) {
        if (claims.isUnverified(claim)) {
            return "an address that it has not verified";
        }
        List<String> values = claims.values(List.of(claim));
        String shown = values.stream()
                .limit(MOST_VALUES)
                .map(value -> "“" + StringUtils.abbreviate(value, LONGEST_VALUE) + "”")
                .collect(joining(", "));
        return values.isEmpty()
                ? "no value"
                : values.size() > MOST_VALUES ? shown + " and " + (values.size() - MOST_VALUES) + " more" : shown;
    }
}
