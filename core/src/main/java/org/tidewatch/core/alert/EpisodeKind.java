package org.tidewatch.core.alert;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** What an episode is about. */
public enum EpisodeKind {
    DISTRESS("Distress among many", "ideation", "suicidality", "distress", "sadness", "fear"),
    DEATH("Coverage of a death", "case", "werther", "death"),
    CAMPAIGN("A prevention campaign", "prevention", "awareness", "coping", "papageno", "campaign"),
    SPREADING("A spreading item"),
    COORDINATED("Coordinated posting"),
    UNCLEAR("Cannot tell");

    private final String label;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> seriesWords;

    EpisodeKind(String label, String... seriesWords) {
        this.label = label;
        this.seriesWords = List.of(seriesWords);
    }

    /** The kind that a word of a series' name stands for, as in {@code suicide.case}. Distress goes before the others. */
    public static Optional<EpisodeKind> ofSeries(String name) {
        List<String> words = List.of(name.toLowerCase(Locale.ROOT).split("\\P{L}+"));
        return Stream.of(values())
                .filter(kind -> kind.seriesWords.stream().anyMatch(words::contains))
                .findFirst();
    }

    /** Its name in files, options and the API. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String label() {
        return label;
    }

    /** Whether it says that the rise is not of people in need, nor of coverage that may harm them. */
    public boolean lowersSeverity() {
        return this == CAMPAIGN || this == SPREADING || this == COORDINATED;
    }
}
