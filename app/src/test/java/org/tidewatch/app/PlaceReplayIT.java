package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.app.cli.Ran;

/** Twelve authors in Tyrol and three in Burgenland write of Bavaria and Zurich. Five more say nothing of any place. */
@Tag("slow")
class PlaceReplayIT {
    @TempDir
    private Path folder;

    @Test
    void placesAndOriginsAreCountedApartAndSmallOnesAreWithheld() throws Exception {
        var rows = new ArrayList<>(List.of("id,created_at,author,user_location,text"));
        for (int i = 0; i < 20; i++) {
            String home = i < 12 ? "Innsbruck" : i < 15 ? "Burgenland" : "";
            String text = i < 15 ? "The floods have reached Bavaria and Zurich" : "The floods have reached us";
            rows.add("%s,2024-03-01T10:00:00Z,author %s,%s,%s".formatted(i, i, home, text));
        }
        Path posts = Files.write(folder.resolve("posts.csv"), rows);
        Path state = folder.resolve("state");
        Path out = folder.resolve("places.csv");

        assertThat(Ran.exits(0, "replay", posts, "--no-scoring", "--dry-run", "--data", state)
                        .out())
                .contains("origin    user_location", "of 20 posts, 15 name one and 15 have an origin");
        assertThat(Ran.exits(
                                1,
                                "replay",
                                posts,
                                "--no-scoring",
                                "--dry-run",
                                "--data",
                                state,
                                "--topic",
                                "far=place:AT-77")
                        .err())
                .contains("'far'", "'AT-77' is no first-level region");
        assertThat(Ran.exits(
                                0,
                                "replay",
                                posts,
                                "--no-scoring",
                                "--data",
                                state,
                                "--topic",
                                "tyrol=floods origin:AT-7",
                                "--by",
                                "place",
                                "--by",
                                "origin",
                                "--out",
                                out)
                        .out())
                .contains("of 20 posts, 15 name one and 15 have an origin");

        assertThat(Files.readAllLines(out))
                .map(line -> line.split(",", -1))
                .map(cells -> String.join(" ", cells[1], cells[cells.length - 2], cells[cells.length - 1], cells[3]))
                .filteredOn(row -> row.startsWith("all ") || row.startsWith("tyrol  "))
                .containsExactlyInAnyOrder(
                        "all   20",
                        "all (any)  15",
                        "all DE  15",
                        "all DE-BY  15",
                        "all CH  15",
                        "all CH-ZH  15",
                        "all  (any) 15",
                        "all  AT 15",
                        "all  AT-7 12",
                        "tyrol   12",
                        "tyrol  (any) 12",
                        "tyrol  AT 12",
                        "tyrol  AT-7 12");
    }
}
