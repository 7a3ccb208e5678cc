package org.tidewatch.core.alert;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.alert.Episode.Member;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.time.Grain;

class ThemeEventsTest {
    private static final SeriesVersion ALL =
            new Plan(Map.of(), "UTC", "none").versions().get(0);
    private static final String DRUG = "theme.t000000000001";
    private static final String STORM = "theme.t000000000002";

    @Test
    void aThemeJoinsOneRiseThatItCouldHaveMadeAndTiesNoOthersTogether() {
        Member fear = alert("emotion.fear", 1, 40);
        Member drug = alert(DRUG, 1, 70);
        Member drugNextDay = alert(DRUG, 2, 200);
        Member anger = alert("emotion.anger", 2, 100);
        Member smallStorm = alert(STORM, 2, 20);
        Member drugMuchLater = alert(DRUG, 20, 70);
        List<Member> alerts = List.of(fear, drug, anger, drugNextDay, smallStorm, drugMuchLater);
        var events = new Partition(alerts);

        ThemeEvents.join(alerts, events);

        assertThat(events.parts())
                .containsExactly(
                        List.of(fear, drug, drugNextDay), List.of(anger), List.of(smallStorm), List.of(drugMuchLater));
    }

    @Test
    void aThemeOfAllPostsJoinsATopicsRiseOfItsOwnSize() {
        SeriesVersion topic =
                new Plan(Map.of("quake", "quake"), "UTC", "none").versions().get(1);
        Member quake = new Member(topic, Slice.ALL, alert("posts", 1, 60).alert());
        Member itsTheme = alert(STORM, 1, 55);
        Member drug = alert(DRUG, 1, 120);
        List<Member> alerts = List.of(quake, itsTheme, drug);
        var events = new Partition(alerts);

        ThemeEvents.join(alerts, events);

        assertThat(events.parts()).containsExactly(List.of(quake, itsTheme), List.of(drug));
    }

    private static Member alert(String signal, int day, long authors) {
        var bucket = ALL.calendar().bucketOf(Grain.DAY, ALL.calendar().startOf(LocalDate.of(2024, 3, day)));
        return new Member(ALL, Slice.ALL, new Alert(signal, bucket, Alert.Unit.AUTHORS, authors, 1, 0, 3, 9, 10));
    }
}
