package org.tidewatch.ingest.bluesky;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.tidewatch.ingest.connect.Http;
import org.tidewatch.ingest.connect.SourceFault;

/** Bluesky's public API, asked with no login for the wishes of accounts. */
record Profiles(URI api, Http http) {
    static final int MOST_PER_CALL = 25;

    private static final Pattern DID = Pattern.compile("did:[a-z]{1,20}:[\\w.:%-]{0,200}[\\w.-]");

    /** One malformed id would have the whole call refused. */
    static boolean canAskFor(String account) {
        return DID.matcher(account).matches();
    }

    /** Whether each account asks to be concealed. One that Bluesky does not show is left out. */
    Map<String, Boolean> wishesOf(List<String> accounts) throws SourceFault, InterruptedException {
        String query = accounts.stream()
                .map(account -> "actors=" + Http.encode(account))
                .collect(Collectors.joining("&"));
        JsonNode profiles = http.get(Http.below(api, "/xrpc/app.bsky.actor.getProfiles?" + query), null)
                .json()
                .path("profiles");
        if (!profiles.isArray()) {
            throw new SourceFault(SourceFault.Kind.REFUSED, Http.place(api) + " did not answer with profiles");
        }
        var wishes = new HashMap<String, Boolean>();
        profiles.forEach(profile -> wishes.put(profile.path("did").asText(), SelfLabels.conceal(profile)));
        return wishes;
    }
}
