package org.tidewatch.core.topic;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tidewatch.core.TidewatchException;

/**
 * A ready-made query, which a topic names as {@code pack:suicide@1} or {@code pack:suicide@1:de+en}. A released edition
 * keeps its text for good, so its name stands for that text in a series' version. New words need a new edition.
 *
 * @param languages whose words it has, in the order of {@link #LANGUAGES}
 */
public record TopicPack(Subject subject, int edition, List<String> languages) {
    public static final List<String> LANGUAGES =
            List.of("ar", "de", "en", "es", "fr", "it", "ja", "nl", "pl", "pt", "ru", "zh");

    /** To be shown wherever a pack is offered. */
    public static final String CAVEAT = "A language model wrote the packs, and no native speaker has checked them."
            + " Read what one matches before you rely on it.";

    static final String FIELD = "pack:";

    private static final Pattern NAME = Pattern.compile("([^@:]*)(?:@(\\d{1,4}))?(?::(.*))?");

    public enum Subject {
        SUICIDE("suicide", 1, "Suicide, suicidal thoughts and their prevention"),
        SELF_HARM("self-harm", 1, "Self-injury and recovery from it"),
        OVERDOSE("overdose", 1, "Overdoses, contaminated drugs and naloxone"),
        HEAT("heat", 1, "Heat waves, heat warnings and illness from heat");

        private final String id;
        private final int newestEdition;
        private final String description;

        Subject(String id, int newestEdition, String description) {
            this.id = id;
            this.newestEdition = newestEdition;
            this.description = description;
        }

        /** Also the name of its topic. */
        public String id() {
            return id;
        }

        public String description() {
            return description;
        }

        public TopicPack newest() {
            return new TopicPack(this, newestEdition, LANGUAGES);
        }

        public static List<String> ids() {
            return Arrays.stream(values()).map(Subject::id).toList();
        }
    }

    public TopicPack {
        if (edition < 1 || edition > subject.newestEdition) {
            throw new TidewatchException("this Tidewatch has no edition %s of the pack %s; its newest is %s@%s"
                    .formatted(edition, subject.id, subject.id, subject.newestEdition));
        }
        for (String language : languages) {
            if (!LANGUAGES.contains(language)) {
                throw new TidewatchException("the packs have no words in '%s'; join some of %s with +, as in %s:de+en"
                        .formatted(language, String.join(", ", LANGUAGES), subject.id));
            }
        }
        languages = languages.isEmpty()
                ? LANGUAGES
                : languages.stream().distinct().sorted().toList();
    }

    /** Reads {@code NAME[@EDITION][:LANGUAGE+LANGUAGE]}. With no edition it is the first, so that no upgrade changes it. */
    public static TopicPack named(String name) {
        Matcher parts = NAME.matcher(name.strip().toLowerCase(Locale.ROOT));
        int subject = parts.matches() ? Subject.ids().indexOf(parts.group(1).replace('_', '-')) : -1;
        if (subject < 0) {
            throw new TidewatchException("there is no pack '%s'; use %s, with languages as in heat:de+en"
                    .formatted(name, String.join(", ", Subject.ids())));
        }
        return new TopicPack(
                Subject.values()[subject],
                parts.group(2) == null ? 1 : Integer.parseInt(parts.group(2)),
                parts.group(3) == null ? LANGUAGES : List.of(parts.group(3).split("\\+", -1)));
    }

    /** The topics and a topic for each pack. Refuses a name that is taken by another query. */
    public static Map<String, String> addedTo(Map<String, String> topics, List<TopicPack> packs) {
        var all = new TreeMap<>(topics);
        for (TopicPack pack : packs) {
            String other = all.putIfAbsent(pack.subject.id, pack.query());
            if (other != null && !other.equals(pack.query())) {
                throw new TidewatchException(
                        "the pack %s makes a topic of that name, and there is one already;".formatted(pack.subject.id)
                                + " rename the other, or give a topic the query " + pack.query());
            }
        }
        return all;
    }

    /** With none, it has every language. */
    public TopicPack in(List<String> chosen) {
        return new TopicPack(subject, edition, chosen);
    }

    /** As {@link #named} reads it, always with its edition. */
    public String name() {
        return subject.id + "@" + edition + (languages.equals(LANGUAGES) ? "" : ":" + String.join("+", languages));
    }

    /** The short query that a topic stores. */
    public String query() {
        return FIELD + name();
    }

    /** The query that it stands for, written out. */
    public String text() {
        return PackFile.read(subject.id + "-" + edition).queryIn(languages);
    }
}
