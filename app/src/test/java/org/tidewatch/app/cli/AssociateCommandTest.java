package org.tidewatch.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AssociateCommandTest {
    private static final LocalDate FIRST = LocalDate.of(2024, 1, 1);
    private static final int DAYS = 80;
    private static final int OUTAGE = 30;

    @TempDir
    Path folder;

    private Path export;
    private Path calls;

    /** Each point of fear brings three calls on the next day. */
    @BeforeEach
    void writeSeries() throws IOException {
        var random = new Random(3);
        var signals = new ArrayList<>(List.of("date,topic,signal,count,total,coverage"));
        var outcomes = new ArrayList<>(List.of("date,=calls"));
        for (int day = 0; day < DAYS; day++) {
            int fear = 5 + random.nextInt(10);
            signals.add(
                    FIRST.plusDays(day) + ",all,emotion.fear," + (day == OUTAGE ? "0,20,0.1" : 2 * fear + ",200,1"));
            outcomes.add(FIRST.plusDays(day + 1) + "," + (100 + 3 * fear + random.nextInt(3)));
        }
        export = Files.write(folder.resolve("daily.csv"), signals);
        calls = Files.write(folder.resolve("calls.csv"), outcomes);
    }

    @Test
    void anExportIsRelatedToCallsWithoutItsOutage() throws IOException {
        Path series = folder.resolve("series.csv");
        Path plot = folder.resolve("plot.html");

        Ran ran = Ran.exits(
                0,
                "associate",
                export,
                calls,
                "--signal",
                "emotion.fear",
                "--lags",
                "1",
                "--per",
                "2",
                "--series-out",
                series,
                "--plot",
                plot);

        List<String> rows = ran.out().lines().toList();
        assertThat(rows).hasSize(2).startsWith("term,effect,low,high,unit,p,p_adjusted,coefficient,standard_error");
        String[] cells = rows.get(1).split(",");
        assertThat(cells[0]).isEqualTo("lag 1");
        assertThat(Double.parseDouble(cells[1])).isCloseTo(6, within(0.2));
        assertThat(cells[4]).isEqualTo("'=calls per 2 percentage points of emotion.fear");
        assertThat(ran.err()).contains("partly collected: 1", "79 days", "1 missing");
        assertThat(Files.readAllLines(series))
                .hasSize(DAYS)
                .noneMatch(row -> row.startsWith(FIRST.plusDays(OUTAGE + 1).toString()));
        assertThat(Files.readString(plot)).contains("=calls and emotion.fear", "Signal at lag 1");
    }

    @Test
    void severalSignalsSumsACovariateAndHolidaysShareOneModelOfCounts() throws IOException {
        var random = new Random(4);
        var signals = new ArrayList<>(List.of("date,topic,signal,count,total,coverage"));
        var regions = new ArrayList<>(List.of("date,region,calls,chats 18+"));
        var weather = new ArrayList<>(List.of("date,rain,heat"));
        for (int day = 0; day < 200; day++) {
            int[] counts = random.ints(3, 0, 4).toArray();
            for (int i = 0; i < counts.length; i++) {
                signals.add(FIRST.plusDays(day) + ",all,suicide."
                        + List.of("case", "coping", "prevention").get(i) + "," + counts[i] + ",100,1");
            }
            regions.add(FIRST.plusDays(day) + ",east," + (counts[0] * counts[0] + random.nextInt(2)) + ",1");
            regions.add(FIRST.plusDays(day) + ",west," + random.nextInt(3) + ",0");
            weather.add(FIRST.plusDays(day) + ",0," + random.nextInt(30));
        }
        Path series = folder.resolve("series.csv");
        String options =
                "--signal suicide.case --signal suicide.coping+suicide.prevention --sum-rows --counts --holidays de-by";

        Ran ran = Ran.exits(
                0,
                Stream.concat(
                                Stream.of(
                                        "associate",
                                        Files.write(export, signals),
                                        Files.write(calls, regions),
                                        "--outcome",
                                        "calls + chats 18+",
                                        "--covariate",
                                        Files.write(folder.resolve("weather.csv"), weather) + ":heat",
                                        "--series-out",
                                        series),
                                Stream.of(options.split(" ")))
                        .toArray());

        assertThat(ran.out().lines().skip(1))
                .satisfiesExactly(
                        row -> assertThat(row)
                                .matches("\"suicide.case, lag 0\",[5-9]\\d\\..*% change in calls \\+ chats 18\\+.*"),
                        row -> assertThat(row).startsWith("\"suicide.coping + suicide.prevention, lag 0\","),
                        row -> assertThat(row).startsWith("public holiday,").contains(",,"),
                        row -> assertThat(row).startsWith("heat,").contains(",,"));
        assertThat(ran.err())
                .contains("negative-binomial", "holidays of DE-BY", "suicide.case rests on a handful of posts");
        int firstDay = Integer.parseInt(regions.get(1).split(",")[2])
                + Integer.parseInt(regions.get(2).split(",")[2])
                + 1;
        assertThat(Files.readAllLines(series).get(1)).startsWith("2024-01-01,2024-01-01,2024-01-01," + firstDay + ",");
    }

    @Test
    void whatCannotBeModelledIsRefusedWithItsCause() throws IOException {
        Path unscored = Files.write(
                folder.resolve("unscored.csv"),
                Files.readAllLines(export).stream()
                        .map(row -> row.replaceAll("fear,\\d+,\\d+", "fear,0,0"))
                        .toList());
        Path uneven = Files.writeString(
                folder.resolve("uneven.csv"), "date,calls\n2024-01-01,1\n2024-01-01,2\n2024-01-02,3\n");
        Path withTotal = Files.writeString(
                folder.resolve("total.csv"), "date,calls\n2024-01-01,1\n2024-01-01,2\n2024-01-01,3\n");

        assertThat(Ran.exits(1, "associate", unscored, calls, "--signal", "emotion.fear", "--measure", "count")
                        .err())
                .contains("no post was scored for emotion.fear");
        assertThat(Ran.exits(1, "associate", export, uneven, "--signal", "emotion.fear", "--sum-rows")
                        .err())
                .contains("2024-01-01 has 2 and 2024-01-02 has 1");
        assertThat(Ran.exits(1, "associate", export, withTotal, "--signal", "emotion.fear", "--sum-rows")
                        .err())
                .contains("one row is the sum of the others");
        assertThat(Ran.exits(1, "associate", export, calls, "--signal", "emotion.fear", "--signal", "emotion.fear")
                        .err())
                .contains("give each series once");
        assertThat(Ran.exits(1, "associate", export, calls, "--signal", "emotion.fear", "--holidays", "DE-XX")
                        .err())
                .contains("no calendar for 'DE-XX'", "BY");
    }

    @Test
    void oneFileTakesAnEvent() {
        assertThat(Ran.exits(0, "associate", calls, "--event", "2024-02-20")
                        .out()
                        .lines()
                        .map(row -> row.split(",")[0]))
                .containsExactly("term", "level change", "slope change", "cumulative excess");
    }

    @Test
    void mistakesAreNamed() {
        assertThat(Ran.exits(2, "associate", calls).err()).contains("--event");
        assertThat(Ran.exits(2, "associate", export, calls, "--lags", "3..0").err())
                .contains("must rise");
        assertThat(Ran.exits(1, "associate", export, calls, "--out", calls).err())
                .contains("would overwrite");
    }
}
