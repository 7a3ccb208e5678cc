package org.tidewatch.ingest.x;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.tidewatch.core.settings.Secret;
import org.tidewatch.core.settings.SourceSettings;
import org.tidewatch.ingest.connect.Http;
import org.tidewatch.ingest.connect.Payloads;
import org.tidewatch.ingest.connect.SourceFault;

/** The rules that X keeps for the token's app. Only those with this source's tag are ever changed. */
final class RuleBook {
    private static final String TAG_PREFIX = "tidewatch:";

    private record Rule(String id, String value, String tag) {}

    private final Http http;
    private final URI address;
    private final Secret token;
    private final String tag;
    private Set<String> wantedIds = Set.of();

    RuleBook(String source, SourceSettings.X settings, Http http) {
        this.http = http;
        this.address = Http.below(settings.api(), XConnector.STREAM + "/rules");
        this.token = settings.token();
        this.tag = TAG_PREFIX + source;
    }

    /** Makes the rules the wanted ones, and says whether any of those was missing. */
    boolean install(Set<String> wanted) throws SourceFault, InterruptedException {
        List<Rule> present = list();
        List<String> obsolete = present.stream()
                .filter(rule -> rule.tag().equals(tag) && !wanted.contains(rule.value()))
                .map(Rule::id)
                .toList();
        if (!obsolete.isEmpty()) {
            change(address, Map.of("delete", Map.of("ids", obsolete)));
        }
        // X refuses a second rule with the same text, so someone else's serves as ours.
        wantedIds = present.stream()
                .filter(rule -> wanted.contains(rule.value()))
                .map(Rule::id)
                .collect(Collectors.toUnmodifiableSet());
        return add(address, wanted, present);
    }

    /** Whether Tidewatch has other rules at X than these: those of a crashed run, or of another installation. */
    boolean differsFromTidewatchs(Set<String> wanted) throws SourceFault, InterruptedException {
        Set<String> present = list().stream()
                .filter(rule -> rule.tag().startsWith(TAG_PREFIX))
                .map(Rule::value)
                .collect(Collectors.toSet());
        return !present.isEmpty() && !present.equals(wanted);
    }

    /** Asks whether X would take the rules, and changes nothing. */
    void validate(Set<String> wanted) throws SourceFault, InterruptedException {
        add(URI.create(address + "?dry_run=true"), wanted, list());
    }

    /** Whether a message came only for the rules of another user of the app. */
    boolean isForOthers(JsonNode message) {
        JsonNode matching = message.path("matching_rules");
        return !matching.isEmpty()
                && matching.valueStream()
                        .noneMatch(rule -> rule.path("tag").asText().equals(tag)
                                || wantedIds.contains(rule.path("id").asText()));
    }

    private boolean add(URI target, Set<String> wanted, List<Rule> present) throws SourceFault, InterruptedException {
        var missing = new TreeSet<>(wanted);
        present.forEach(rule -> missing.remove(rule.value()));
        if (!missing.isEmpty()) {
            change(
                    target,
                    Map.of(
                            "add",
                            missing.stream()
                                    .map(value -> Map.of("value", value, "tag", tag))
                                    .toList()));
        }
        return !missing.isEmpty();
    }

    private void change(URI target, Object request) throws SourceFault, InterruptedException {
        JsonNode errors = http.post(target, token, request).json().path("errors");
        if (!errors.isEmpty()) {
            throw new SourceFault(
                    SourceFault.Kind.REFUSED,
                    "X refused the rules for the topics with "
                            + Payloads.errorName(errors.path(0).path("title")));
        }
    }

    private List<Rule> list() throws SourceFault, InterruptedException {
        var rules = new ArrayList<Rule>();
        var pages = new HashSet<String>();
        for (String page = ""; pages.add(page); ) {
            JsonNode reply = http.get(URI.create(address + page), token).json();
            for (JsonNode rule : reply.path("data")) {
                rules.add(new Rule(
                        rule.path("id").asText(),
                        rule.path("value").asText(),
                        rule.path("tag").asText()));
            }
            String next = reply.at("/meta/next_token").textValue();
            page = next == null ? page : "?pagination_token=" + Http.encode(next);
        }
        return rules;
    }
}
