package org.tidewatch.core.alert;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.core.alert.Episode.Member;
import org.tidewatch.core.place.PlaceSettings;

/** Which alerts of different topics are one episode. */
class GroupingTopicsTest {
    private static final String FEAR = "emotion.fear";
    private static final String CASE = "suicide.case";

    private final InventedCounts counts = new InventedCounts()
            .daily(1000, Set.of())
            .daily(20, Set.of("heat"))
            .daily(20, Set.of("drought"))
            .daily(10, Set.of("suicide"));

    @Test
    void overlappingTopicsAndAllAreOneEpisodeInTheStrongestTopic() {
        counts.on(30, 200, Set.of("heat"), FEAR).on(30, 60, Set.of("heat", "drought"), FEAR);

        assertThat(topicsOf(
                        counts.alert("all", FEAR, 30),
                        counts.alert("drought", "posts", 30),
                        counts.alert("heat", "posts", 30)))
                .containsExactly(List.of("heat", "drought", "all"));
    }

    @Test
    void unrelatedEventsStayApartThoughBothLiftAll() {
        counts.on(30, 300, Set.of("heat"), FEAR).on(30, 200, Set.of("suicide"), CASE);

        assertThat(topicsOf(
                        counts.alert("all", "posts", 30),
                        counts.alert("all", FEAR, 30),
                        counts.alert("all", CASE, 30),
                        counts.alert("heat", "posts", 30),
                        counts.alert("suicide", "posts", 30)))
                .containsExactlyInAnyOrder(List.of("heat", "all"), List.of("suicide", "all"));
    }

    @Test
    void aBroadTopicGoesWithTheLargerOfTwoUnlikeEventsAndDoesNotJoinThem() {
        counts.daily(50, Set.of("news"))
                .on(30, 300, Set.of("news", "heat"), FEAR)
                .on(30, 200, Set.of("news", "suicide"), CASE);

        assertThat(topicsOf(
                        counts.alert("news", "posts", 30),
                        counts.alert("heat", "posts", 30),
                        counts.alert("suicide", "posts", 30)))
                .map(Set::copyOf)
                .containsExactlyInAnyOrder(Set.of("news", "heat"), Set.of("suicide"));
    }

    @Test
    void aBroadTopicJoinsTwoPartsOfOneEvent() {
        counts.daily(50, Set.of("news"))
                .on(30, 300, Set.of("news", "heat"), FEAR)
                .on(30, 200, Set.of("news", "drought"), FEAR);

        assertThat(topicsOf(
                        counts.alert("news", "posts", 30),
                        counts.alert("heat", "posts", 30),
                        counts.alert("drought", "posts", 30)))
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"suicide.case, suicide.case, 1", "suicide.case, suicide.prevention, 2", "emotion.fear, emotion.fear, 2"
    })
    void topicsWithNoPostInCommonAreOneEpisodeOnlyWithOneSubjectOfSuicide(String one, String other, int episodes) {
        counts.daily(10, Set.of("suizid")).on(30, 200, Set.of("suicide"), one).on(30, 80, Set.of("suizid"), other);

        assertThat(topicsOf(counts.alert("suicide", "posts", 30), counts.alert("suizid", "posts", 30)))
                .hasSize(episodes);
    }

    @Test
    void ideationInAllPostsJoinsATopicsSadnessOfThatDay() {
        counts.on(30, 100, Set.of("heat"), "emotion.sadness").on(30, 30, Set.of(), "suicide.ideation");

        assertThat(topicsOf(counts.alert("all", "suicide.ideation", 30), counts.alert("heat", "posts", 30)))
                .containsExactly(List.of("heat", "all"));
    }

    @Test
    void aRiseThatNoTopicHoldsIsAnEpisodeOfItsOwn() {
        counts.on(30, 500, Set.of("heat")).on(30, 30, Set.of(), "suicide.ideation");

        assertThat(topicsOf(
                        counts.alert("all", "posts", 30),
                        counts.alert("all", "suicide.ideation", 30),
                        counts.alert("heat", "posts", 30)))
                .containsExactlyInAnyOrder(List.of("heat", "all"), List.of("all"));
    }

    @Test
    void alertsThatComeOneByOneInAnyOrderEndInTheSameEpisodes() {
        counts.on(30, 300, Set.of("heat"), FEAR)
                .on(31, 100, Set.of("heat", "drought"), FEAR)
                .on(32, 90, Set.of("drought"))
                .on(31, 200, Set.of("suicide"), CASE);
        var alerts = new ArrayList<>(List.of(
                counts.alert("all", "posts", 30),
                counts.alert("all", "posts", 31),
                counts.alert("all", CASE, 31),
                counts.alert("heat", "posts", 30),
                counts.alert("heat", "posts", 31),
                counts.alert("drought", "posts", 31),
                counts.alert("drought", "posts", 32),
                counts.alert("suicide", "posts", 31)));
        List<List<Member>> atOnce = Grouping.eventsAmong(alerts, PlaceSettings.NONE, new Rises(counts));
        assertThat(atOnce).hasSize(2);

        var random = new Random(1);
        var rises = new Rises(counts);
        for (int run = 0; run < 50; run++) {
            Collections.shuffle(alerts, random);
            var episodeOf = new HashMap<Member, String>();
            for (int count = 1; count <= alerts.size(); count++) {
                var events = Grouping.eventsAmong(alerts.subList(0, count), PlaceSettings.NONE, rises);
                EpisodeIds.give(events, episodeOf, id -> false)
                        .forEach(event -> event.alerts().forEach(member -> episodeOf.put(member, event.id())));
            }
            assertThat(Set.copyOf(episodeOf.values())).hasSize(2);
            atOnce.forEach(event ->
                    assertThat(event.stream().map(episodeOf::get).distinct()).hasSize(1));
        }
    }

    private List<List<String>> topicsOf(Member... alerts) {
        return Grouping.episodesOf("set", PlaceSettings.NONE, List.of(alerts), new Rises(counts), 0).stream()
                .map(Episode::topics)
                .toList();
    }
}
