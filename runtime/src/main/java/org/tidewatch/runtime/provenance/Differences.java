package org.tidewatch.runtime.provenance;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.topic.WordRules;
import org.tidewatch.runtime.provenance.Manifest.Input;
import org.tidewatch.scorer.custom.Method;
import org.tidewatch.sink.export.Results;

/** How a rerun differs from a recorded replay, a sentence each. The name, the time and where files are do not matter. */
public final class Differences {
    private final List<String> found = new ArrayList<>();

    private Differences() {}

    public static List<String> between(Manifest recorded, Manifest now) {
        var differences = new Differences();
        differences.ofInputs(recorded.inputs(), now.inputs());
        differences.compare("model", describe(recorded.model()), describe(now.model()));
        differences.compare(
                "language identifier",
                Objects.requireNonNullElse(recorded.languageIdentifier(), "none"),
                Objects.requireNonNullElse(now.languageIdentifier(), "none"));
        differences.compare(
                "gazetteer",
                Objects.requireNonNullElse(recorded.gazetteer(), "none"),
                Objects.requireNonNullElse(now.gazetteer(), "none"));
        differences.ofSignals(versionsOf(recorded), versionsOf(now));
        if (!now.settingsSha256().equals(recorded.settingsSha256())) {
            differences.found.add("settings: they do not match the manifest's hash of them; it was edited");
        }
        for (Outcome outcome : Outcome.values()) {
            differences.compare(
                    "inputs with the outcome '" + outcome.id() + "'",
                    count(recorded.accounts().getOrDefault(outcome, 0L)),
                    count(now.accounts().getOrDefault(outcome, 0L)));
        }
        differences.ofResults(recorded.results(), now.results());
        if (!now.results().equals(recorded.results()) && asksChatModel(recorded)) {
            differences.found.add("note: a chat model scored a signal, and may answer differently each time");
        }
        if (!now.results().equals(recorded.results())
                && !recorded.wordRules().equals(WordRules.PRESENT.id())
                && mayLimitScoringByQuery(recorded)) {
            differences.found.add(
                    "note: the word rules have changed, so a model's or a signal's query may select other posts");
        }
        return differences.found;
    }

    private void ofSignals(Map<String, String> was, Map<String, String> is) {
        keysOf(was, is)
                .forEach(name ->
                        compare("signal " + name, was.getOrDefault(name, "absent"), is.getOrDefault(name, "absent")));
    }

    private static Map<String, String> versionsOf(Manifest manifest) {
        return manifest.model() == null ? Map.of() : manifest.model().signalVersions();
    }

    /** Topics and masks follow the manifest's word rules, but the scorer knows only the present ones. */
    private static boolean mayLimitScoringByQuery(Manifest manifest) {
        Manifest.Model model = manifest.model();
        return model != null
                && (!model.choices().isEmpty() || model.signals().stream().anyMatch(signal -> signal.query() != null));
    }

    private static boolean asksChatModel(Manifest manifest) {
        return manifest.model() != null
                && manifest.model().signals().stream()
                        .anyMatch(signal -> signal.method() instanceof Method.Asked asked
                                && asked.kind().equals(Method.Asked.CHAT));
    }

    private void ofInputs(List<Input> recorded, List<Input> now) {
        var gone = new ArrayList<>(recorded);
        var added = new ArrayList<>(now);
        pair(gone, added, (was, is) -> was.sha256() != null && was.sha256().equals(is.sha256()));
        var changed = new ArrayList<>(pair(gone, added, (was, is) -> was.path().equals(is.path())));
        changed.addAll(pair(gone, added, (was, is) -> was.fileName().equals(is.fileName())));
        changed.forEach(pair -> found.add("input %s: was %s, is %s"
                .formatted(pair.getValue().name(), describe(pair.getKey()), describe(pair.getValue()))));
        gone.forEach(input -> found.add("input " + input.name() + ": is missing; it was " + describe(input)));
        added.forEach(input -> found.add("input " + input.name() + ": is not in the manifest"));
    }

    /** Takes matching inputs out of both lists. */
    private static List<Map.Entry<Input, Input>> pair(
            List<Input> old, List<Input> now, BiPredicate<Input, Input> match) {
        var pairs = new ArrayList<Map.Entry<Input, Input>>();
        for (var candidates = old.iterator(); candidates.hasNext(); ) {
            Input was = candidates.next();
            Optional<Input> is =
                    now.stream().filter(input -> match.test(was, input)).findFirst();
            if (is.isPresent()) {
                candidates.remove();
                now.remove(is.get());
                pairs.add(Map.entry(was, is.get()));
            }
        }
        return pairs;
    }

    private void ofResults(Results was, Results is) {
        int before = found.size();
        for (String topic : keysOf(was.totals(), is.totals())) {
            Map<String, Long> old = was.totals().getOrDefault(topic, Map.of());
            Map<String, Long> now = is.totals().getOrDefault(topic, Map.of());
            for (String signal : keysOf(old, now)) {
                compare("count of " + signal + " in '" + topic + "'", count(old.get(signal)), count(now.get(signal)));
            }
        }
        List<String> months = keysOf(was.months(), is.months()).stream()
                .filter(month ->
                        !Objects.equals(was.months().get(month), is.months().get(month)))
                .toList();
        if (!months.isEmpty()) {
            found.add("series: figures differ in " + String.join(", ", months));
        }
        compare("alerts", count(was.alerts()), count(is.alerts()));
        if (was.alerts() == is.alerts() && !is.alertsSha256().equals(was.alertsSha256())) {
            found.add("alerts: there are as many, with other days or figures");
        }
        if (!Objects.equals(was.themesSha256(), is.themesSha256())) {
            found.add("themes: they differ");
        }
        if (found.size() == before) {
            compare("digest of the results", String.valueOf(was.sha256()), is.sha256());
        }
    }

    private void compare(String what, String was, String is) {
        if (!was.equals(is)) {
            found.add(what + ": was " + was + ", is " + is);
        }
    }

    private static Set<String> keysOf(Map<String, ?> one, Map<String, ?> other) {
        var keys = new TreeSet<>(one.keySet());
        keys.addAll(other.keySet());
        return keys;
    }

    private static String describe(Input input) {
        return input.sha256() == null
                ? "changing while it was read"
                : count(input.bytes()) + " bytes with SHA-256 " + input.sha256();
    }

    private static String describe(Manifest.@Nullable Model model) {
        return model == null ? "none" : model.fingerprint();
    }

    private static String count(@Nullable Long count) {
        return count == null ? "absent" : String.format(Locale.ROOT, "%,d", count);
    }
}
