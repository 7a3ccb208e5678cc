package org.tidewatch.core.alert;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.alert.Episode.Member;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.ScoringSample;

/** A volume is counted in full and a signal may be counted in a sample, so neither is held against the other as it is. */
class SampledEpisodesTest {
    private static final Set<String> TOWN = Set.of("town");
    private static final String IDEATION = "suicide.ideation";
    private static final int DAY = 30;

    private final InventedCounts counts = new InventedCounts();

    @Test
    void distressIsFoundInTheSampleOfARise() {
        scoreOneInAHundred().on(DAY, 30, Set.of(), "suicide.prevention").on(DAY, 10, Set.of(), IDEATION);
        counts.leftOutOn(DAY, 3_960, Set.of());

        Assessment found = assess(counts.alert("all", "posts", DAY));

        assertThat(found.kind()).isEqualTo(EpisodeKind.DISTRESS);
        assertThat(found.evidence())
                .startsWith("Of 140 scored authors in a sample on")
                .contains("10 wrote of their own");
    }

    @Test
    void aRiseThatTheSampleHardlyHoldsCannotBeTold() {
        scoreOneInAHundred().on(DAY, 5, Set.of()).leftOutOn(DAY, 495, Set.of());

        assertThat(assess(counts.alert("all", "posts", DAY)).evidence())
                .endsWith("too few to tell what the rise is about.");
    }

    @Test
    void severityAndGroupingTakeTheRiseThatTheSampleStandsFor() {
        scoreOneInAHundred().on(DAY, 15, Set.of(), IDEATION).leftOutOn(DAY, 1_485, Set.of());
        Member ofSample = sampled(counts.alert("all", IDEATION, DAY));

        Assessment found = assess(ofSample);

        assertThat(found.severity()).isEqualTo(Severity.HIGH);
        assertThat(found.reason()).contains("roughly 1,500 more posts than expected over one day, going by the sample");
        assertThat(sampled(counts.alert("all", "posts", DAY)).excess()).isEqualTo(1_500);

        counts.on(DAY, 10, TOWN, IDEATION);
        var both = List.of(ofSample, counts.alert("town", IDEATION, DAY));
        assertThat(Episode.of("id", "set", both, PlaceSettings.NONE, 0).topic()).isEqualTo("all");
    }

    @Test
    void aBackfilledTopicsUsualPostsAreNoDistressOnceAllAreScored() {
        for (int day = 0; day < DAY; day++) {
            counts.on(day, 19, TOWN).on(day, 1, TOWN, IDEATION).leftOutOn(day, 380, TOWN);
        }
        counts.on(DAY, 580, TOWN).on(DAY, 20, TOWN, IDEATION);

        Assessment found = assess(counts.alert("town", "posts", DAY));

        assertThat(found.kind()).isEqualTo(EpisodeKind.UNCLEAR);
        assertThat(found.evidence()).endsWith("too few earlier posts were scored to tell what is usual.");
    }

    private InventedCounts scoreOneInAHundred() {
        for (int day = 0; day <= DAY; day++) {
            counts.on(day, 100, Set.of()).leftOutOn(day, 9_900, Set.of());
        }
        return counts;
    }

    private static Member sampled(Member member) {
        return new Member(member.version().withSample(new ScoringSample(0.01, 1)), member.slice(), member.alert());
    }

    private Assessment assess(Member alert) {
        Episode episode = Episode.of("id", "set", List.of(alert), PlaceSettings.NONE, 0);
        return Assessment.of(episode, new Rises(counts), null, List.of());
    }
}
