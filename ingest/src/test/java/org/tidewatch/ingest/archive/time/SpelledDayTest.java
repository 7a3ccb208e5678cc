package org.tidewatch.ingest.archive.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.tidewatch.ingest.archive.ReadOptions;

class SpelledDayTest {
    private static final ReadOptions OPTIONS = ReadOptions.countingIn(ZoneId.of("UTC"));

    @Test
    void aTimeIsReadAlikeWhateverCameBefore() {
        for (String form : List.of(
                "2021-03-28T%sZ",
                "2021-03-28 %s.250+05:30",
                "Sun Mar 28 %s -0800 2021",
                "2021-03-28 %s Europe/Vienna",
                "2021-03-28 %s PM +01:00")) {
            var file = new Timestamps("file", OPTIONS);
            for (String clock : List.of(
                    "00:00:01",
                    "01:02:03",
                    "12:00:00",
                    "23:59:59",
                    "24:00:00",
                    "10:60:00",
                    "10:00:60",
                    "1x:00:00",
                    "10-00-00",
                    "04:30:00")) {
                String time = form.replace("%s", clock);
                assertThat(outcomeOf(file, time)).as(time).isEqualTo(outcomeOf(new Timestamps("file", OPTIONS), time));
            }
        }
    }

    private static String outcomeOf(Timestamps timestamps, String time) {
        try {
            return String.valueOf(timestamps.parse(time));
        } catch (DateTimeException e) {
            return e.toString();
        }
    }
}
