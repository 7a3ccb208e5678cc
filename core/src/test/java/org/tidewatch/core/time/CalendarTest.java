package org.tidewatch.core.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CalendarTest {
    @ParameterizedTest
    @CsvSource({
        "Europe/Vienna, DAY, 2021-03-28T12:00:00Z, 2021-03-27T23:00:00Z, PT23H",
        "Europe/Vienna, DAY, 2021-10-31T12:00:00Z, 2021-10-30T22:00:00Z, PT25H",
        "Europe/Vienna, HOUR, 2021-10-31T01:30:00Z, 2021-10-31T01:00:00Z, PT1H",
        "Asia/Kathmandu, DAY, 2020-12-31T18:14:59Z, 2020-12-30T18:15:00Z, PT24H",
        "Asia/Kathmandu, DAY, 2020-12-31T18:15:00Z, 2020-12-31T18:15:00Z, PT24H",
        "Asia/Kathmandu, HOUR, 2021-01-01T10:00:00Z, 2021-01-01T09:15:00Z, PT1H",
        "UTC, WEEK, 2021-01-03T23:59:59Z, 2020-12-28T00:00:00Z, PT168H",
        "America/Sao_Paulo, DAY, 2018-11-04T12:00:00Z, 2018-11-04T03:00:00Z, PT23H",
    })
    void putsATimeInItsLocalBucket(ZoneId zone, Grain grain, Instant time, Instant start, Duration length) {
        assertThat(new Calendar(zone).bucketOf(grain, time.toEpochMilli()))
                .isEqualTo(new Bucket(
                        grain, start.toEpochMilli(), start.plus(length).toEpochMilli()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"America/New_York", "Australia/Lord_Howe", "Pacific/Apia", "America/Havana"})
    void bucketsTileTime(String zone) {
        var years = new Span(
                Instant.parse("2011-01-01T00:00:00Z").toEpochMilli(),
                Instant.parse("2012-06-01T00:00:00Z").toEpochMilli());
        List<Bucket> buckets = new Calendar(ZoneId.of(zone)).bucketsOf(years);
        for (int i = 1; i < buckets.size(); i++) {
            if (buckets.get(i).grain() == buckets.get(i - 1).grain()) {
                assertThat(buckets.get(i).start()).isEqualTo(buckets.get(i - 1).end());
            }
        }
        assertThat(buckets.stream()
                        .mapToLong(bucket -> years.within(bucket).length())
                        .sum())
                .isEqualTo(3 * years.length());
    }

    @Test
    void aUnionCountsOverlapOnce() {
        assertThat(Span.union(List.of(new Span(5, 9), new Span(0, 3), new Span(3, 4), new Span(6, 7), new Span(5, 9))))
                .containsExactly(new Span(0, 4), new Span(5, 9));
    }
}
