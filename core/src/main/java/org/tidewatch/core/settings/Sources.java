package org.tidewatch.core.settings;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.topic.StreamRules;

/** Reads every source in the file, and keeps those that are to run. */
final class Sources {
    static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9_-]{0,31}");

    private Sources() {}

    /**
     * With no names, all that the file has. The queries are null if it has no topic.
     *
     * @param history is given that of each selected source
     */
    static Map<String, SourceSettings> select(
            Value section,
            List<String> names,
            Map<String, String> environment,
            @Nullable Map<String, String> queries,
            Map<String, SourceHistory> history) {
        Map<String, Value> declared = declaredIn(section);
        declareByType(section, names, declared);
        var selected = new LinkedHashMap<String, SourceSettings>();
        var namesByPort = new HashMap<Integer, String>();
        declared.forEach((name, value) -> {
            if (!NAME.matcher(name).matches()) {
                value.refuse("a source's name is up to 32 lower-case letters, digits, '-' and '_'");
            }
            boolean runs = names.isEmpty() || names.contains(name);
            var secrets = new Secrets(environment, runs);
            SourceSettings source = Section.read(value, keys -> {
                        Optional<SourceSettings> read = new SourceReader(keys, secrets).read(name);
                        SourceHistory past = SourceHistory.of(read.orElse(null), keys);
                        if (runs) {
                            history.put(name, past);
                        }
                        return read;
                    })
                    .orElse(null);
            if (source == null || !runs) {
                return;
            }
            selected.put(name, source);
            if (source instanceof SourceSettings.X) {
                checkForX(value, queries);
            }
            if (source instanceof SourceSettings.Push push) {
                String first = namesByPort.putIfAbsent(push.port(), name);
                if (first != null) {
                    value.refuse("port " + push.port() + " is taken by the source '" + first + "'; set another 'port'");
                }
            }
        });
        return Collections.unmodifiableMap(selected);
    }

    private static void checkForX(Value source, @Nullable Map<String, String> queries) {
        if (queries == null) {
            source.refuse("X sends only posts that match a topic; add one under 'topics'");
        } else if (!queries.isEmpty()) {
            try {
                StreamRules.of(queries);
            } catch (TidewatchException e) {
                source.refuse(String.valueOf(e.getMessage()));
            }
        }
    }

    /** Sources that need no keys may also be listed by name. */
    private static Map<String, Value> declaredIn(Value section) {
        if (section.isMapping()) {
            return new LinkedHashMap<>(Section.entriesOf(section));
        }
        var declared = new LinkedHashMap<String, Value>();
        for (Value item : section.items()) {
            if (item.isMapping()) {
                item.refuse("put each source under its name, with no dash, as in 'bluesky:'");
            } else {
                item.oneOf(SourceReader.TYPES)
                        .ifPresent(name -> declared.put(name, section.child(name, item.line(), null)));
            }
        }
        return declared;
    }

    private static void declareByType(Value section, List<String> names, Map<String, Value> declared) {
        var choices = new LinkedHashSet<>(declared.keySet());
        choices.addAll(SourceReader.TYPES);
        for (String name : names) {
            if (choices.contains(name)) {
                declared.putIfAbsent(name, section.child(name, Problems.NO_LINE, null));
            } else {
                String cause = "no source or type is named '" + name + "'; " + Spelling.advice(name, choices);
                section.document().problems().add(Problems.NO_LINE, cause);
            }
        }
    }
}
