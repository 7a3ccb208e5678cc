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
