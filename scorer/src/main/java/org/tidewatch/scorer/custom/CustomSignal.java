package org.tidewatch.scorer.custom;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Digests;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.topic.Query;
import org.tidewatch.core.topic.QueryFault;

/**
 * What a {@link SignalFile} holds: a task of the user's own, whose signals are {@code name.label}. Whatever is wrong
 * with one is refused as it is made, with a {@link TidewatchException}.
 *
 * @param description for people: what it measures. May be empty
 * @param languages those that it reads, or {@link #ANY_LANGUAGE}. A post that is too short to tell is always read
 * @param query what a post must match to be scored; null for every post
 */
@JsonSerialize(converter = SignalFile.ToTree.class)
@JsonDeserialize(converter = SignalFile.FromTree.class)
public record CustomSignal(
        String name,
        String description,
        Output output,
        List<Label> labels,
        List<String> languages,
        @Nullable String query,
        Method method,
        Origin origin)
        implements Serializable {
    public static final String ANY_LANGUAGE = "*";
    public static final int MOST_LABELS = 200;

    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_]{0,39}");
    private static final Pattern LANGUAGE = Pattern.compile("[a-z]{2,3}|\\*");
    private static final int LONGEST_DESCRIPTION = 1000;

    public enum Output {
        /** Independent probabilities. A post counts toward each label that reaches its threshold. */
        SIGMOID,
        /** A post counts toward one label: that whose probability is the greatest multiple of its threshold. */
        SOFTMAX,
        /** Values on any scale, such as cosines. A post counts toward each label that reaches its threshold. */
        PLAIN;

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * One possible answer, and from which score a post counts toward it.
     *
     * @param alerts off for a label such as "other", whose rise means nothing
     * @param shifts what is added to the threshold for posts in some languages
     * @param words words or phrases with which a post counts whatever its score
     */
    public record Label(
            String name,
            float threshold,
            boolean alerts,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Float> shifts,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> words)
            implements Serializable {
        private static final Pattern NAME = Pattern.compile("[\\p{Ll}\\p{Lo}\\p{Lm}\\p{M}\\p{Nd}_]{1,40}");

        public Label {
            require(
                    NAME.matcher(name).matches(),
                    "The label '%s' must be 1 to 40 lower-case letters, digits or underscores",
                    name);
            require(Float.isFinite(threshold), "The threshold of '%s' must be a finite number", name);
            words = List.copyOf(words);
            shifts = Collections.unmodifiableMap(new TreeMap<>(shifts));
            require(
                    shifts.keySet().stream().allMatch(LANGUAGE.asMatchPredicate())
                            && shifts.values().stream().allMatch(Float::isFinite),
                    "The shifts of '%s' must be finite numbers, by language code",
                    name);
        }

        public Label(String name, float threshold, boolean alerts) {
            this(name, threshold, alerts, Map.of(), List.of());
        }

        public Label(String name, float threshold) {
            this(name, threshold, true);
        }

        public float thresholdIn(@Nullable String language) {
            return language == null ? threshold : threshold + shifts.getOrDefault(language, 0f);
        }

        /** A label's name for what a table calls it: "Very good!" gives {@code very_good}, and "-1" {@code minus_1}. */
        public static String nameFor(String text) {
            return text.strip()
                    .toLowerCase(Locale.ROOT)
                    .replaceFirst("^-(?=\\d)", "minus ")
                    .replaceAll("[^\\p{Ll}\\p{Lo}\\p{Lm}\\p{M}\\p{Nd}]+", "_")
                    .replaceAll("^_|_$", "");
        }
    }

    public CustomSignal {
        labels = List.copyOf(labels);
        languages = languages.stream().distinct().sorted().toList();
        // What release 0.1.0 stored may have a name that a built-in task took later.
        requireName(name, Measures.NAMES.subList(0, Measures.FIRST_COUNT));
        require(
                description.length() <= LONGEST_DESCRIPTION
                        && description.chars().noneMatch(Character::isISOControl),
                "The description must be one line of at most %d characters",
                LONGEST_DESCRIPTION);
        requireLabels(output, labels);
        require(
                !languages.isEmpty() && languages.stream().allMatch(LANGUAGE.asMatchPredicate()),
                "The languages must be codes such as en, or * for all, and not %s",
                languages);
        require(
                method.labels() == labels.size(),
                "The signal has %d labels, and its method has %d",
                labels.size(),
                method.labels());
        if (query != null) {
            try {
                Query.parse(query);
            } catch (QueryFault e) {
                throw new TidewatchException("The signal's query is wrong: " + e.getMessage(), e);
            }
        }
    }

    /** Lets a command refuse a name before it does any work. */
    public static void requireName(String name) {
        requireName(name, Measures.NAMES);
    }

    private static void requireName(String name, List<String> taken) {
        require(
                NAME.matcher(name).matches(),
                "The signal's name '%s' must be 1 to 40 of a-z, 0-9 and _, and begin with a letter",
                name);
        require(
                !taken.contains(name),
                "The name '%1$s' is that of a built-in signal. Choose another, such as my_%1$s",
                name);
    }

    public List<String> signals() {
        return labels.stream().map(label -> name + "." + label.name()).toList();
    }

    /** Whether it reads a post in this language, or one whose language is unknown. */
    public boolean covers(@Nullable String language) {
        return language == null
                || language.equals(ModelChoice.UNDECLARED)
                || languages.contains(language)
                || languages.contains(ANY_LANGUAGE);
    }

    public CustomSignal withMethod(Method newMethod) {
        return new CustomSignal(name, description, output, labels, languages, query, newMethod, origin);
    }

    /** For the posts that also match a query, if there is one. */
    public CustomSignal limitedTo(@Nullable String more) {
        if (more == null || more.isBlank()) {
            return this;
        }
        String both = query == null ? more : "(" + query + ") AND (" + more + ")";
        return new CustomSignal(name, description, output, labels, languages, both, method, origin);
    }

    /** The signals that a post with these scores, one for each label, counts toward. {@link SignalRule} adds the labels' words. */
    public List<String> decide(float[] scores, @Nullable String language) {
        var on = new ArrayList<String>(1);
        float best = -1;
        for (int i = 0; i < scores.length; i++) {
            Label label = labels.get(i);
            if (output != Output.SOFTMAX && scores[i] >= label.thresholdIn(language)) {
                on.add(name + "." + label.name());
            } else if (output == Output.SOFTMAX && scores[i] / label.threshold() > best) {
                best = scores[i] / label.threshold();
                on.clear();
                on.add(name + "." + label.name());
            }
        }
        return on;
    }

    /** What is counted of it, given a digest of the model that scores it, as that runs. */
    public CustomTask task(String model) {
        List<String> names = labels.stream().map(Label::name).toList();
        String version = Digests.shortId(
                name,
                output.id(),
                names.toString(),
                labels.stream()
                        .map(label -> Float.floatToIntBits(label.threshold())
                                + (label.shifts().isEmpty()
                                        ? ""
                                        : label.shifts().toString())
                                + (label.words().isEmpty() ? "" : label.words().toString()))
                        .toList()
                        .toString(),
                languages.toString(),
                query == null ? "" : query,
                method.digest(),
                model);
        List<String> quiet = labels.stream()
                .filter(label -> !label.alerts())
                .map(Label::name)
                .toList();
        return new CustomTask(
                name, version, description, output == Output.SOFTMAX, output == Output.PLAIN, names, quiet);
    }

    private static void requireLabels(Output output, List<Label> labels) {
        int least = output == Output.SOFTMAX ? 2 : 1;
        require(
                labels.size() >= least && labels.size() <= MOST_LABELS,
                "A %s signal has %d to %d labels, not %d",
                output.id(),
                least,
                MOST_LABELS,
                labels.size());
        var seen = new HashSet<String>();
        for (Label label : labels) {
            require(seen.add(label.name()), "Two labels have the name '%s'", label.name());
            require(
                    output == Output.PLAIN || (label.threshold() > 0 && label.threshold() <= 1),
                    "The threshold of '%s' must be above 0 and at most 1, not %s",
                    label.name(),
                    label.threshold());
            require(
                    output == Output.PLAIN
                            || (label.shifts().isEmpty() && label.words().isEmpty()),
                    "Only a plain signal's labels have shifts or words");
        }
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not worth a library.
    static void require(boolean holds, String fault, Object... details) {
        if (!holds) {
            throw new TidewatchException(String.format(Locale.ROOT, fault, details) + ".");
        }
    }
}
