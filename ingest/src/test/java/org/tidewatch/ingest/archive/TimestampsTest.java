package org.tidewatch.ingest.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.ingest.archive.time.Timestamps;
import org.tidewatch.ingest.connect.Payloads;
import org.tidewatch.ingest.connect.Unreadable;

class TimestampsTest {
    private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");

    private static Instant parse(String text, ReadOptions options) {
        return new Timestamps("file", options).parse(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2021-01-16T19:30:00Z",
                "2021-01-16T19:30:00.000Z",
                "2021-01-16 19:30:00+00:00",
                "2021-01-16 19:30",
                "2021-01-16 19:30:00 UTC",
                "2021-01-16 14:30:00-05",
                "2021-01-17T01:15:00+0545",
                "2021/01/16 7:30 PM",
                "Sat Jan 16 19:30:00 +0000 2021",
                "Sat Jan 16 19:30:00 UTC 2021",
                "Sat, 16 Jan 2021 19:30:00 GMT",
                "January 16, 2021 at 7:30pm",
                "16-Jan-21 19:30",
                "16.01.2021 19:30",
                "1/16/21 19:30",
                "20210116193000",
                "20210116T193000Z",
                "Jan 16th, 2021 19:30",
                "16th January 2021, 19:30",
                "2021-01-16T20:30:00+01:00[Europe/Vienna]",
                "2021-01-16 19:30:00 +0000 UTC",
                "Sat Jan 16 2021 20:30:00 GMT+0100 (Central European Standard Time)",
                "2021-01-16 14:30 EST",
                "2021-01-16 2:30 PM (EST)",
                "2021-01-16 20:30:00 +0100 CET",
                "2021-01-16 20:30:00 Europe/Vienna",
                "Sat Jan 16 11:30:00 PST 2021",
                "Jan 16, 2021 @ 19:30:00.000",
                "Jan 16, 2021 · 7:30 PM UTC",
                "2021-01-16T19:30:00.000000000123456Z",
                "1610825400.000000000123",
                "1610825400,0",
                "1610825400",
                "1610825400.0",
                "1610825400000",
                "1610825400000000",
                "1610825400000000000",
                " 1610825400 "
            })
    void readsTheUsualSpellings(String text) {
        assertThat(parse(text, ReadOptions.countingIn(ZoneOffset.UTC))).isEqualTo("2021-01-16T19:30:00Z");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "yesterday",
                "202101061030",
                "2021010610",
                "12/31/69",
                "1/1/70 0:00",
                "000000000",
                "9999-12-31",
                "0",
                "1970-01-01",
                "2021-02-30",
                "2021-01-16 25:00",
                "1.61083E+09",
                "13/13/2021"
            })
    void refusesWhatIsNoTime(String text) {
        assertThatThrownBy(() -> parse(text, ReadOptions.countingIn(ZoneOffset.UTC)))
                .isInstanceOf(DateTimeException.class);
    }

    @Test
    void threePairsOfDigitsCouldBeginWithTheYear() {
        assertThatThrownBy(() -> parse("21-01-06", ReadOptions.countingIn(ZoneOffset.UTC)))
                .hasMessageContaining(ReadOptions.DATE_ORDER.toString());
    }

    @Test
    void anAmbiguousAbbreviationNeedsAZoneThatHasIt() {
        String time = "2021-01-16 13:30 CST";
        for (ZoneId zone : Arrays.asList(null, ZoneId.of("Europe/Vienna"))) {
            assertThatThrownBy(() -> parse(time, writtenIn(zone)))
                    .hasMessageContainingAll("CST is ambiguous", "-06:00", "+08:00", ReadOptions.INPUT_ZONE.toString());
        }
        assertThat(parse(time, writtenIn(ZoneId.of("America/Chicago")))).isEqualTo("2021-01-16T19:30:00Z");
        assertThat(parse(time, writtenIn(ZoneId.of("Asia/Shanghai")))).isEqualTo("2021-01-16T05:30:00Z");
        assertThat(parse("2021-01-16 13:30 PST", writtenIn(ZoneId.of("Asia/Manila"))))
                .isEqualTo("2021-01-16T05:30:00Z");
    }

    @Test
    void anUnknownZoneNameIsReadInTheInputZone() {
        String time = "2021-07-14 22:10:00 Mitteleuropäische Sommerzeit";
        assertThatThrownBy(() -> parse(time, writtenIn(null))).hasMessageContaining("no zone that Tidewatch knows");
        assertThat(parse(time, writtenIn(ZoneId.of("Europe/Vienna")))).isEqualTo("2021-07-14T20:10:00Z");
    }

    @Test
    void aLiveSourcesTimeMayHaveAnyNumberOfDigitsButNeedsItsOffset() throws Unreadable {
        assertThat(Payloads.time("2021-01-16T20:30:00.123456789012+01:00", "at"))
                .isEqualTo("2021-01-16T19:30:00.123456789Z");
        for (String time : List.of("2021-01-16T19:30:00", "2021-01-16", "01/02/21 10:00Z", "2021-01-16 13:30 CST")) {
            assertThatThrownBy(() -> Payloads.time(time, "at")).isInstanceOf(Unreadable.class);
        }
    }

    private static ReadOptions writtenIn(ZoneId zone) {
        return new ReadOptions(Map.of(), null, ZoneOffset.UTC, zone, true);
    }

    @Test
    void aDateAloneStaysOnItsLocalDay() {
        assertThat(parse("2021-01-16", ReadOptions.countingIn(NEW_YORK))).isEqualTo("2021-01-16T05:00:00Z");
    }

    @Test
    void aTimeWithNoOffsetNeedsAZoneUnlessAllIsUtc() {
        assertThatThrownBy(() -> parse("2021-01-16 02:00", ReadOptions.countingIn(NEW_YORK)))
                .hasMessageContaining(ReadOptions.INPUT_ZONE.toString());
        assertThat(parse("2021-01-16 02:00", new ReadOptions(Map.of(), null, NEW_YORK, NEW_YORK, true)))
                .isEqualTo("2021-01-16T07:00:00Z");
    }
}
