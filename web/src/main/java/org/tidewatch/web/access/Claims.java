package org.tidewatch.web.access;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.javalin.http.ForbiddenResponse;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.tidewatch.web.http.ApiJson;

/** What a provider says of a person. */
record Claims(ObjectNode all) {
    static Claims of(Map<String, Object> claims) {
        return new Claims(ApiJson.MAPPER.valueToTree(claims));
    }

    /** Adds what the UserInfo endpoint says. The signed claims stand. */
    Claims with(Map<String, Object> userInfo) {
        ObjectNode more = of(userInfo).all();
        if (!more.path("sub").equals(all.path("sub"))) {
            throw new ForbiddenResponse("The provider's UserInfo is about another person than its ID token.");
        }
        return new Claims(more.setAll(all));
    }

    /** Adds the roles that Keycloak puts in the access token alone, if that token is about the same person. */
    Claims withRolesOf(Map<String, Object> accessToken) {
        ObjectNode more = of(accessToken).all();
        boolean same =
                Stream.of("iss", "sub").allMatch(claim -> more.path(claim).equals(all.path(claim)));
        return same ? new Claims(more.retain("realm_access", "resource_access").setAll(all)) : this;
    }

    boolean has(String claim) {
        return !find(all, claim).isMissingNode();
    }

    /** Entra ID sends only this mark for someone who is in too many groups. */
    boolean omitsGroups() {
        return !has("groups") && (has("_claim_names.groups") || has("hasgroups"));
    }

    /** Another name stands in for one that is absent, or is an address that the provider says it has not verified. */
    String name(String wanted) {
        return Stream.of(wanted, "preferred_username", "email", "sub")
                .filter(claim ->
                        !claim.equals("email") || all.path("email_verified").asBoolean(true))
                .map(claim -> find(all, claim).asText(""))
                .filter(name -> !name.isBlank())
                .findFirst()
                .orElse("")
                .replaceAll("\\p{Cntrl}", " ");
    }

    /** An e-mail address grants nothing unless it is verified, for people can often type in any. */
    boolean isUnverified(String claim) {
        return claim.equals("email") && !all.path("email_verified").asBoolean();
    }

    /** The values of all these claims that can grant a role. */
    List<String> values(List<String> claims) {
        return claims.stream()
                .filter(claim -> has(claim) && !isUnverified(claim))
                .map(claim -> find(all, claim))
                .flatMap(value -> value.isArray() ? value.valueStream() : Stream.of(value))
                .map(JsonNode::asText)
                .toList();
    }

    /** A name in the path may have dots of its own, as when it is an address or a client's id. */
    private static JsonNode find(JsonNode node, String path) {
        if (node.has(path)) {
            return node.path(path);
        }
        return node.propertyStream()
                .filter(inner -> path.startsWith(inner.getKey() + "."))
                .map(inner ->
                        find(inner.getValue(), path.substring(inner.getKey().length() + 1)))
                .filter(found -> !found.isMissingNode())
                .findFirst()
                .orElse(MissingNode.getInstance());
    }
}
