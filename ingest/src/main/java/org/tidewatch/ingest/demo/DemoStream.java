package org.tidewatch.ingest.demo;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.time.Span;
import org.tidewatch.ingest.Intake;
import org.tidewatch.ingest.Item;

/** Posts on a simulated clock, with daily and weekly rhythms, three general events, a regional one, a new theme and one outage. */
public final class DemoStream {
    public static final Map<String, String> TOPICS = Map.of(
            "weather", "storm* OR flood* OR rain* OR wind OR forecast",
            "transport", "bus OR buses OR train* OR tram* OR commute");

    public static final int HISTORY_DAYS = 105;
    /** Collection stops at noon on this day of the history, for two and a half days. */
    public static final int OUTAGE_DAY = 58;

    /** A section of the phrasebook, and its posts on an ordinary day. */
    private record Theme(String section, double perDay) {}

    /** Raises some sections to a multiple of their usual level, for two days. Its marks are added to some of their posts. */
    public record Event(int day, double factor, List<String> sections, List<String> marks) {}

    private static final String NEWS = "https://example.org/news/";

    public static final Event STORM = new Event(
            36,
            4,
            List.of("weather", "weather-fear", "fear"),
            List.of("Power cut.", "#StormWatch", NEWS + "storm-closes-the-harbour-bridge"));
    public static final Event DEATH = new Event(
            71,
            5,
            List.of("suicide-case", "suicide-prevention", "sadness"),
            List.of("Vigil planned.", "#ReachOut", NEWS + "where-to-find-support-in-town"));
    public static final Event STRIKE = new Event(
            93,
            4,
            List.of("transport", "transport-anger", "insult"),
            List.of("Drivers striking.", "#NoService", NEWS + "drivers-walk-out-over-pay"));

    /** On this day of the history, people in {@link #REGION} post over three times as much as usual. */
    public static final int REGIONAL_DAY = 82;

    public static final String REGION = "AT-7";
    private static final double REGIONAL_POSTS = 95;
    /** On this day of the history, people begin to post about an invented drug, which no topic names. */
    public static final int NEW_THEME_DAY = 103;

    private static final double NEW_THEME_POSTS = 55;
    /** Of the posts whose account has a town. */
    private static final double NAMING_SHARE = 0.3;

    private static final List<Theme> THEMES = List.of(
            new Theme("plain", 95),
            new Theme("happiness", 52),
            new Theme("affection", 22),
            new Theme("sadness", 16),
            new Theme("anger", 12),
            new Theme("fear", 9),
            new Theme("insult", 11),
            new Theme("swearing", 6),
            new Theme("threat", 1),
            new Theme("weather", 18),
            new Theme("weather-fear", 6),
            new Theme("transport", 16),
            new Theme("transport-anger", 9),
            new Theme("hyperbole", 8),
            new Theme("suicide-ideation", 3),
            new Theme("suicide-coping", 3),
            new Theme("suicide-awareness", 5),
            new Theme("suicide-prevention", 7),
            new Theme("suicide-case", 6),
            new Theme("suicide-other", 3));
    private static final long MINUTE = Duration.ofMinutes(1).toMillis();
    private static final long DAY = Duration.ofDays(1).toMillis();
    private static final int ACCOUNTS = 4_000;
    private static final double REPOST_SHARE = 0.05;

    private final Phrasebook phrasebook = new Phrasebook();
    private final Random random = new Random(1);
    private final Random marking = new Random(2);
    private final Random placing = new Random(3);
    private final Random newTheme = new Random(4);
    private final long start;
    private final long present;
    private long clock;
    private long posts;

    public DemoStream(Instant now) {
        this(now.truncatedTo(ChronoUnit.DAYS).toEpochMilli() - HISTORY_DAYS * DAY, now);
    }

    /** The same start always gives the same posts. */
    public DemoStream(long start, Instant now) {
        this.start = start;
        present = now.truncatedTo(ChronoUnit.MINUTES).toEpochMilli();
        clock = start;
    }

    public long start() {
        return start;
    }

    public long clock() {
        return clock;
    }

    /** Passes over the posts before a time, which an earlier run has sent. */
    public void skipTo(long time) {
        for (; clock < time; clock += MINUTE) {
            if (isCollecting()) {
                postForOneMinute(post -> {});
            }
        }
    }

    /** Where {@link #advance} would stop. */
    public long after(Duration duration) {
        return inHistory() ? Math.min(present, clock + duration.toMillis()) : clock + duration.toMillis();
    }

    public boolean inHistory() {
        return clock < present;
    }

    /** Posts for a whole number of minutes, stopping at the end of the history, and then ticks. */
    public void advance(Duration duration, Intake intake) {
        advanceTo(after(duration), intake);
    }

    /** Posts until a whole minute, and then ticks. */
    public void advanceTo(long until, Intake intake) {
        long from = clock;
        Span outage = outage();
        for (; clock < until; clock += MINUTE) {
            if (isCollecting()) {
                intake.advanceTo(clock);
                postForOneMinute(post -> intake.accept(Plan.SOLE_SOURCE, post));
            }
        }
        intake.advanceTo(clock);
        var before = new Span(from, Math.min(until, outage.from()));
        var after = new Span(Math.max(from, outage.to()), until);
        intake.tick(Map.of(
                Plan.SOLE_SOURCE,
                Stream.of(before, after).filter(span -> span.length() > 0).toList()));
    }

    private Span outage() {
        return new Span(start + OUTAGE_DAY * DAY + DAY / 2, start + (OUTAGE_DAY + 3) * DAY);
    }

    private boolean isCollecting() {
        return clock < outage().from() || clock >= outage().to();
    }

    private void postForOneMinute(Consumer<Item> items) {
        double timeOfDay = 1 - 0.7 * Math.cos(2 * Math.PI * ((double) (clock % DAY) / DAY - 0.17));
        boolean weekend = Math.floorMod(clock / DAY + 3, 7) >= 5;
        double shareOfDay = timeOfDay * (weekend ? 0.85 : 1.06) * MINUTE / DAY;
        for (Theme theme : THEMES) {
            Event event = eventOf(theme);
            if (random.nextDouble() < theme.perDay() * shareOfDay * (event == null ? 1 : event.factor())) {
                String id = "demo-" + posts++;
                // Squaring makes some accounts much busier than others.
                int account = (int) (Math.pow(random.nextDouble(), 2) * ACCOUNTS);
                String text = phrasebook.compose(theme.section(), random) + (event == null ? "" : marksOf(event));
                boolean repost = random.nextDouble() < REPOST_SHARE;
                String town = placing.nextDouble() < NAMING_SHARE ? DemoRegions.townOf(account) : null;
                items.accept(postOf(id, account, town == null ? text : text + " #" + town.replace(" ", ""), repost));
            }
        }
        if ((clock - start) / DAY == REGIONAL_DAY && placing.nextDouble() < REGIONAL_POSTS * shareOfDay) {
            int account = DemoRegions.accountIn(REGION, ACCOUNTS, placing);
            items.accept(postOf(
                    "demo-regional-" + (clock - start) / MINUTE,
                    account,
                    phrasebook.compose("regional", placing),
                    false));
        }
        if ((clock - start) / DAY == NEW_THEME_DAY
                && newTheme.nextDouble() < NEW_THEME_POSTS * timeOfDay * MINUTE / DAY) {
            items.accept(postOf(
                    "demo-theme-" + (clock - start) / MINUTE,
                    (int) (Math.pow(newTheme.nextDouble(), 2) * ACCOUNTS),
                    phrasebook.compose("new-drug", newTheme),
                    false));
        }
    }

    private Item postOf(String id, int account, String text, boolean repost) {
        return new Item.RawPost(id, id, 0, "account-" + account, Instant.ofEpochMilli(clock), text, "en", repost)
                .from(DemoRegions.homeOf(account));
    }

    private String marksOf(Event event) {
        return event.marks().stream()
                .filter(mark -> marking.nextInt(mark.startsWith(NEWS) ? 5 : 2) == 0)
                .map(mark -> " " + mark)
                .collect(Collectors.joining());
    }

    private @Nullable Event eventOf(Theme theme) {
        long day = (clock - start) / DAY;
        for (Event event : List.of(STORM, DEATH, STRIKE)) {
            if (day >= event.day() && day < event.day() + 2 && event.sections().contains(theme.section())) {
                return event;
            }
        }
        return null;
    }
}
