package org.tidewatch.core.delivery;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.tidewatch.core.alert.Assessment;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.alert.Where;
import org.tidewatch.core.collect.CollectionAlarm;
import org.tidewatch.core.report.Base;
import org.tidewatch.core.report.PlainNames;
import org.tidewatch.core.theme.FoundTheme;

/**
 * What one recipient's daily message tells.
 *
 * @param key tells it from every other digest of its data set
 * @param episodes those with news that waited for it, as they now stand
 * @param sentAtOnce how many other episodes the recipient has had messages of since its last digest
 */
public record Digest(
        String key, LocalDate date, List<Episode> episodes, long sentAtOnce, List<Emerging> themes, DataHealth health) {
    // With these a message stays within Slack's 50 blocks.
    private static final int MOST_EPISODES = 12;
    private static final int MOST_THEMES = 8;

    private static final int MOST_WORDS = 4;

    /**
     * An emerging theme that raised no alert.
     *
     * @param total the posts of its topic and day
     */
    public record Emerging(String topic, LocalDate date, FoundTheme theme, long total) {
        private List<String> words() {
            return theme.words().stream().limit(MOST_WORDS).toList();
        }

        private String line() {
            Double expected = theme.expectedAuthors();
            return String.format(
                    Locale.ROOT,
                    "• %s, in %s on %s: %,d authors%s. Base: %,d of %,d posts.%s",
                    words().isEmpty() ? "A theme with no typical words" : "“" + String.join(", ", words()) + "”",
                    PlainNames.ofTopic(topic),
                    date,
                    theme.authors(),
                    expected == null ? "" : String.format(Locale.ROOT, ", against about %,.0f expected", expected),
                    theme.posts(),
                    total,
                    switch (theme.mix().concern()) {
                        case SUICIDE -> " Many concern suicide.";
                        case FEAR_OR_SADNESS -> " Many show fear or sadness.";
                        case NONE -> "";
                    });
        }

        private Map<String, Object> facts() {
            return Map.of(
                    "theme",
                    theme.id(),
                    "topic",
                    topic,
                    "date",
                    date.toString(),
                    "words",
                    words(),
                    "authors",
                    theme.authors(),
                    "posts",
                    theme.posts(),
                    "total",
                    total);
        }
    }

    public Digest {
        episodes = episodes.stream()
                .sorted(Comparator.<Episode, Boolean>comparing(episode -> episode.state() == Episode.State.WITHDRAWN)
                        .thenComparing(episode -> episode.assessment().severity(), Comparator.reverseOrder())
                        .thenComparing(episode -> episode.assessment().kind())
                        .thenComparingLong(Episode::opened))
                .toList();
        themes = themes.stream()
                .sorted(Comparator.comparingDouble(emerging -> -emerging.theme().strength()))
                .toList();
    }

    /** {@code bases} are those of the episodes' peaks, by episode. */
    public Notice worded(Notices notices, Map<String, Map<Episode.Member, Base>> bases) {
        var lines = new ArrayList<>(health.lines(notices.calendar()));
        lines.add((episodes.isEmpty() ? "No alert waited for this digest." : "These alerts waited for this digest.")
                + (sentAtOnce == 0 ? "" : " You were told at once of " + counted(sentAtOnce, "alert") + "."));
        episodes.stream()
                .limit(MOST_EPISODES)
                .forEach(episode -> lines.addAll(linesOf(episode, bases.getOrDefault(episode.id(), Map.of()))));
        if (episodes.size() > MOST_EPISODES) {
            lines.add("The Alerts page has " + (episodes.size() - MOST_EPISODES) + " more, none of them more severe.");
        }
        episodes.stream()
                .filter(episode -> episode.state() != Episode.State.WITHDRAWN)
                .map(episode -> episode.assessment().kind())
                .distinct()
                .filter(kind -> !notices.stepsFor(kind).isEmpty())
                .forEach(kind -> lines.add("Your checklist for “" + kind.label() + "”: "
                        + String.join(" ", Notices.numbered(notices.stepsFor(kind)))));
        if (!themes.isEmpty()) {
            lines.add("These themes emerged, and raised no alert.");
            themes.stream().limit(MOST_THEMES).forEach(theme -> lines.add(theme.line()));
        }
        if (themes.size() > MOST_THEMES) {
            lines.add("The Themes page has " + (themes.size() - MOST_THEMES) + " more.");
        }
        var data = new LinkedHashMap<String, Object>();
        data.put("date", date.toString());
        data.put("episodes", episodes.stream().map(notices::factsOf).toList());
        data.put("sent_at_once", sentAtOnce);
        data.put("themes", themes.stream().map(Emerging::facts).toList());
        data.put(
                "collection",
                Map.of(
                        "sound", health.isSound(),
                        "until", Notices.secondOf(health.span().to()),
                        "hours", health.hours(),
                        "hours_collected", health.collected(),
                        "posts", health.posts(),
                        "alarms",
                                health.alarms().stream()
                                        .map(CollectionAlarm::inWords)
                                        .toList()));
        String title = "Daily digest, %s: %s%s. %s"
                .formatted(
                        date,
                        counted(episodes.size() + sentAtOnce, "alert"),
                        themes.isEmpty() ? "" : " and " + counted(themes.size(), "emerging theme"),
                        health.headline());
        return notices.notice("digest " + key, "digest", title, lines, notices.alertsPage(), data);
    }

    private static List<String> linesOf(Episode episode, Map<Episode.Member, Base> bases) {
        String subject = PlainNames.ofTopic(episode.topic())
                + (episode.where().isEmpty() ? "" : ", in " + Where.inWords(episode.where()))
                + ", since " + episode.version().calendar().dateOf(episode.opened());
        if (episode.state() == Episode.State.WITHDRAWN) {
            return List.of("• Withdrawn: revised counts show no rise in " + subject + ".");
        }
        Assessment assessment = episode.assessment();
        return List.of(
                "• %s severity%s: a rise in %s, which %s. %s. %s"
                        .formatted(
                                assessment.severity().label(),
                                episode.provisional() ? ", provisional" : "",
                                subject,
                                episode.state() == Episode.State.OPEN ? "may go on" : "is over",
                                Notices.kindOf(assessment),
                                assessment.evidence()),
                Notices.lineOf(episode.peak(), episode, bases.get(episode.peak())));
    }

    private static String counted(long number, String noun) {
        return (number == 0 ? "no" : number) + " " + noun + (number == 1 ? "" : "s");
    }
}
