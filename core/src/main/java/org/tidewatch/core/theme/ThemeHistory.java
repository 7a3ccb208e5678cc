package org.tidewatch.core.theme;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/**
 * What one scope's last four weeks leave behind. It holds no text, no post and no author: only counts under hashes, and mean
 * directions of ten authors or more. It is immutable, and its size is bounded.
 */
public final class ThemeHistory {
    public static final ThemeHistory EMPTY = new ThemeHistory(List.of(), RareCounts.NONE, MeaningPast.NONE, List.of());

    /** How far it reaches back. */
    public static final int DAYS = 28;

    private final List<PastDay> days;
    private final RareCounts rare;
    private final MeaningPast meaning;
    private final List<FollowedTheme> followed;

    ThemeHistory(List<PastDay> days, RareCounts rare, MeaningPast meaning, List<FollowedTheme> followed) {
        this.days = days;
        this.rare = rare;
        this.meaning = meaning;
        this.followed = followed;
    }

    /** Refuses bytes that are damaged, or from a newer release. */
    public static ThemeHistory fromBytes(byte[] bytes) {
        return HistoryFormat.read(bytes);
    }

    public byte[] toBytes() {
        return HistoryFormat.write(this);
    }

    /** The latest closed day. Only later ones can be judged with this history. */
    public Optional<LocalDate> lastDay() {
        return days.isEmpty()
                ? Optional.empty()
                : Optional.of(LocalDate.ofEpochDay(days.get(days.size() - 1).day()));
    }

    /** For a change of encoder, after which directions mean something else. Words keep their past. */
    public ThemeHistory withoutMeaning() {
        return new ThemeHistory(days, rare, MeaningPast.NONE, followed);
    }

    /** Without what is too old for a period. */
    ThemeHistory before(ThemePeriod period) {
        if (lastDay().filter(last -> !last.isBefore(period.date())).isPresent()) {
            throw new IllegalArgumentException(
                    "The history of themes already holds " + period.date() + " or a later day");
        }
        int first = period.day() - DAYS;
        List<PastDay> recent = days.stream().filter(day -> day.day() >= first).toList();
        return new ThemeHistory(
                recent,
                recent.isEmpty() ? RareCounts.NONE : rare,
                recent.isEmpty() ? MeaningPast.NONE : meaning.since(first),
                followed.stream().filter(theme -> theme.seen() >= first).toList());
    }

    /** The oldest first. */
    List<PastDay> days() {
        return days;
    }

    RareCounts rare() {
        return rare;
    }

    MeaningPast meaning() {
        return meaning;
    }

    List<FollowedTheme> followed() {
        return followed;
    }
}
