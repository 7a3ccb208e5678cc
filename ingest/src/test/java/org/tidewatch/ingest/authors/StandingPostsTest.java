package org.tidewatch.ingest.authors;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.count.Ledger;
import org.tidewatch.core.count.Plans;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.post.PostEvent;
import org.tidewatch.core.post.Tick;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.topic.WordRules;
import org.tidewatch.ingest.Intake;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Outlet;
import org.tidewatch.ingest.Pseudonyms;
import org.tidewatch.ingest.Texts;

class StandingPostsTest {
    private static final Plan PLAN =
            new Plan(Map.of(), "UTC", "none").identifiedBy("found").withWordRules(WordRules.PRESENT);
    private static final Pseudonyms PSEUDONYMS = new Pseudonyms(new byte[1]);
    /** Masking makes the longest of these the shortest, and two are equally long. */
    private static final List<String> TEXTS =
            List.of("rain @somebody_with_a_very_long_handle", "rain all day long", "snow all day long", "[deleted]");

    private static final List<String> AUTHORS = Arrays.asList("ada", "[deleted]", null);

    @Test
    void theLedgerAndResearchKeepTheSameCopiesInAnyOrder() {
        for (int seed = 0; seed < 40; seed++) {
            var random = new Random(seed);
            var items = new ArrayList<Item>();
            for (int i = 0; i < 40; i++) {
                items.add(itemOf("p" + random.nextInt(10), random));
            }
            Map<String, String> expected = countedOf(items);
            assertThat(expected).isNotEmpty();
            for (int order = 0; order < 4; order++) {
                Collections.shuffle(items, random);
                assertThat(countedOf(items)).as("ledger, seed %s", seed).isEqualTo(expected);
                assertThat(standingOf(items)).as("research, seed %s", seed).isEqualTo(expected);
            }
        }
    }

    private static Item itemOf(String id, Random random) {
        if (random.nextInt(20) == 0) {
            return new Item.RawDeletion(id);
        }
        return new Item.RawPost(
                id,
                id,
                random.nextInt(6) / 5,
                AUTHORS.get(random.nextInt(AUTHORS.size())),
                Instant.ofEpochSecond(random.nextInt(2)),
                TEXTS.get(random.nextInt(TEXTS.size())),
                "en",
                false);
    }

    private static Map<String, String> countedOf(List<Item> items) {
        var events = new ArrayList<PostEvent>();
        var outlet = new Outlet() {
            @Override
            public void send(PostEvent event) {
                events.add(event);
            }

            @Override
            public void tick(Tick tick) {}

            @Override
            public void flush() {}
        };
        var intake = new Intake(outlet, PSEUDONYMS, Schedule.DEFAULT, PLAN);
        intake.keepSample();
        items.forEach(item -> intake.accept(Plan.SOLE_SOURCE, item));
        var counted = new HashMap<String, String>();
        for (Evidence evidence : new Ledger(new Plans(List.of(PLAN)), Scorer.OFF)
                .apply(events, Map.of())
                .evidence()) {
            if (evidence instanceof Evidence.Kept kept) {
                counted.put(kept.id(), describe(kept.text(), kept.time(), kept.authorKey() != null));
            } else if (evidence instanceof Evidence.Removed removed) {
                counted.remove(removed.id());
            }
        }
        return counted;
    }

    private static Map<String, String> standingOf(List<Item> items) {
        var standing = new StandingPosts();
        items.forEach(standing::noteDeletion);
        List<Item.RawPost> posts = items.stream()
                .filter(Item.RawPost.class::isInstance)
                .map(Item.RawPost.class::cast)
                .filter(post -> !Texts.isPlaceholder(post.text()))
                .toList();
        posts.forEach(standing::note);
        var kept = new HashMap<String, String>();
        for (Item.RawPost post : posts) {
            if (standing.take(post)) {
                String text = Texts.passageOf(post.text(), post.language()).text();
                String copy = describe(text, AuthorReader.timeOf(post), AuthorReader.authorOf(post) != null);
                assertThat(kept.put(PSEUDONYMS.ofPost(post.identity()), copy)).isNull();
            }
        }
        return kept;
    }

    private static String describe(String text, long time, boolean hasAuthor) {
        return text + " " + time + " " + hasAuthor;
    }
}
