package org.tidewatch.app;

import static org.awaitility.Awaitility.await;
import static org.tidewatch.app.LiveRig.DAY;
import static org.tidewatch.app.LiveRig.HOUR;
import static org.tidewatch.app.LiveRig.ID;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.time.Span;
import org.tidewatch.ingest.Item;
import org.tidewatch.runtime.backup.Backup;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.pipeline.Recipe;
import org.tidewatch.scorer.ScorerSettings;

/**
 * Invented posts in English and German, of which a steady share is sad and a steady share is about floods. The calm German
 * ones declare no language, so finding languages and scoring German each move the share of sadness by over a half.
 *
 * <p>{@link #main} saves its first three weeks. This class also compiles against release 0.1.0, and must go on doing so.
 */
record RiverTown(LiveRig rig) {
    static final long START = Instant.parse("2024-03-04T00:00:00Z").toEpochMilli();
    static final long SAVED_UNTIL = START + 21 * DAY + 12 * HOUR;
    private static final int POSTS_AN_HOUR = 30;

    public static void main(String[] stateAndBackup) throws Exception {
        save(recipe("flood"), Path.of(stateAndBackup[0]), Path.of(stateAndBackup[1]));
    }

    static void save(Recipe recipe, Path state, Path backup) throws Exception {
        try (var rig = new LiveRig(state)) {
            rig.start(recipe, false);
            new RiverTown(rig).collect(START, SAVED_UNTIL, 1, 1);
        }
        try (var folder = StateFolder.open(state)) {
            Backup.ofAll(folder, backup);
        }
    }

    /** With this release's default model. */
    static Recipe recipe(String query) {
        var plan = new Plan(Map.of("flood", query), "UTC", "", Map.of("feed", Reach.WHOLE), List.of("de", "en"));
        return new Recipe(plan, Schedule.DEFAULT, ScorerSettings.defaults(), SpikeDetector.defaults("UTC"))
                .withPresentModel();
    }

    /**
     * Collects whole hours, and waits until they are judged.
     *
     * @param sadness how many times the usual share is sad, of the posts that are not about floods
     * @param floods how many times the usual share is about floods
     */
    void collect(long from, long to, double sadness, double floods) {
        for (long hour = from; hour < to; hour += HOUR) {
            var random = new Random(new Random(hour).nextLong());
            for (int i = 0; i < POSTS_AN_HOUR; i++) {
                post(hour + i * HOUR / POSTS_AN_HOUR, random, sadness, floods);
            }
            rig.clock.accumulateAndGet(hour + HOUR, Math::max);
            rig.feed.covered(new Span(hour, hour + HOUR));
            if ((hour + HOUR) % DAY == 0) {
                awaitCollected();
            }
        }
        rig.settle();
        long looked = rig.clock.addAndGet(Duration.ofMinutes(5).toMillis());
        await().atMost(Launched.PATIENCE).until(() -> rig.store().baselines().lookedAt(ID) >= looked);
    }

    private void post(long time, Random random, double sadness, double floods) {
        double topic = random.nextDouble() / floods;
        String word = topic < 0.2 ? " flood" : topic < 0.25 ? " flooding" : "";
        double sad = 0.08 * (word.isEmpty() ? sadness : 1);
        double kind = random.nextDouble();
        if (kind < sad) {
            send(time, "I am so sad and heartbroken, I have been crying all day" + word, "en");
        } else if (kind < 2 * sad) {
            send(time, "Ich bin so traurig und weine schon den ganzen Tag" + word, "de");
        } else if (random.nextDouble() < 0.56) {
            send(time, "The bus leaves from the market square at ten" + word, "en");
        } else {
            send(time, "Der Bus fährt heute um zehn Uhr vom Marktplatz ab" + word, null);
        }
    }

    private void send(long time, String text, String language) {
        rig.clock.accumulateAndGet(time, Math::max);
        String id = "post" + time;
        rig.feed.accept(
                new Item.RawPost(id, id, 0, "person" + time % DAY, Instant.ofEpochMilli(time), text, language, false));
    }

    /** Coverage that ingest has not passed on within two days would be late. */
    private void awaitCollected() {
        long now = rig.clock.incrementAndGet();
        await().atMost(Launched.PATIENCE)
                .until(() -> rig.store()
                        .collection()
                        .clocksOf(ID)
                        .filter(clocks -> clocks.collected() >= now)
                        .isPresent());
    }
}
