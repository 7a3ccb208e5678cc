package org.tidewatch.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DryRunTest {
    @TempDir
    private Path folder;

    private Path posts;

    @BeforeEach
    void writePosts() throws IOException {
        posts = Files.writeString(folder.resolve("posts.csv"), """
                created_at,text
                2024-03-01T18:14:59Z,the last second of the 1st in Kathmandu
                2024-03-01T18:15:00Z,the first of the 2nd
                yesterday,no date
                2024-03-04T12:00:00Z,[deleted]
                2024-03-06T12:00:00Z,the last
                """);
    }

    @AfterEach
    void makesNoStateFolder() {
        assertThat(folder.resolve("state")).doesNotExist();
    }

    @Test
    void showsDaysAndRejectsAndWritesNothing() {
        assertThat(dryRun(0, posts, "--out", folder.resolve("out.csv")).out())
                .contains("5 inputs", "3 posts", "1 filtered", "1 rejected", "posts.csv:4:")
                .contains("Days: 6, from 2024-03-01 to 2024-03-06 (UTC)", "3, missing; if they were collected");
        assertThat(folder.resolve("out.csv")).doesNotExist();
    }

    @Test
    void refusesTheSplitsThatAReplayRefusesHoweverShortItsTime() throws IOException {
        var rows = new StringBuilder("date,text,user,town,desk\n");
        for (int row = 0; row < 3_000; row++) {
            rows.append("2024-03-01,a,u%s,t%s,d%s\n".formatted(row % 7, row < 2_000 ? 0 : row, row % 7));
        }
        Files.writeString(posts, rows);

        assertThat(dryRun(1, posts, "--split-by", "town", "--dry-run-seconds", 0)
                        .err())
                .contains("--split-by", "different values");
        assertThat(dryRun(1, posts, "--split-by", "desk").err()).contains("--split-by", "one author each");
    }

    @Test
    void saysWhatItTakesFromASettingsFile() throws IOException {
        Path file = Files.writeString(folder.resolve("settings.yaml"), "zone: Europe/Vienna\ntopics:\n  rain: rain\n");

        assertThat(dryRun(0, posts, "--config", file).err())
                .contains("Counting the topics of " + file + ": rain.", "not from " + file + ": zone.");
        assertThat(dryRun(0, posts, "--config", file, "--topic", "a=b").err()).contains("are left out");
    }

    @Test
    void saysThatNoAuthorWasFound() throws IOException {
        assertThat(dryRun(0, posts).out()).contains("No author: 3 of 3 posts", "in " + posts, "--author-column");
        Files.writeString(posts, "date,text,Profile ID\n2024-03-01,a,7\n");
        assertThat(dryRun(0, posts).out()).doesNotContain("No author");
    }

    @Test
    void aWindowsFileNeedsItsEncoding() throws IOException {
        Files.writeString(posts, "date;text\n14.07.2021;Regen\n14.07.2021;Straße\n", Charset.forName("windows-1252"));
        assertThat(dryRun(1, posts).err()).contains("not UTF-8", "--encoding");
        assertThat(dryRun(0, posts, "--encoding", "cp1252").out()).contains("2 posts", "0 rejected");
        assertThat(dryRun(2, posts, "--encoding", "ansi").err()).contains("no known encoding", "windows-1252");
    }

    @Test
    void namesTheLanguagesThatWouldGoUnscored() throws IOException {
        Files.writeString(posts, """
                created_at,lang,text
                2024-03-01T10:00:00Z,tr,the river is very high today
                2024-03-01T11:00:00Z,en,오늘 비가 많이 와요
                2024-03-01T12:00:00Z,,오늘 날씨가 좋아요
                2024-03-01T13:00:00Z,,Bugün hava çok güzel ve dışarı çıkalım
                """);
        assertThat(dryRun(0, posts).out()).contains("Unscored: 3 of 4 posts (75.0%)", "Korean (ko) 2, Turkish (tr) 1");
        assertThat(dryRun(0, posts, "--no-scoring").out()).doesNotContain("Unscored");
    }

    @Test
    void aPeriodIsInLocalDaysAndClipsWhatIsCovered() {
        assertThat(dryRun(
                                0,
                                posts,
                                "--zone",
                                "Asia/Kathmandu",
                                "--from",
                                "2024-03-02",
                                "--to",
                                "2024-03-05",
                                "--covered")
                        .out())
                .contains("1 posts", "3 filtered", "Days: 4, from 2024-03-02 to 2024-03-05", "2, counted as zero")
                .doesNotContain("missing");
        assertThat(dryRun(1, posts, "--from", "2025-01-01").err()).contains("--from", "2024-03-01 to 2024-03-06");
    }

    @Test
    void aGapInARecordingIsMissingWhateverTheUserDeclares() throws IOException {
        Path recording = Files.createDirectory(folder.resolve("recording"));
        for (String day : List.of("2024-03-01", "2024-03-04")) {
            long start = Instant.parse(day + "T00:00:00Z").toEpochMilli();
            Files.writeString(recording.resolve(day + ".jsonl"), """
                    {"format":"tidewatch-recording","version":1,"source":"s","covered":[{"from":%s,"to":%s}]}
                    {"id":"%s","version":0,"time":%1$s,"text":"rain","repost":false}
                    """.formatted(start, start + 3_600_000, day));
        }

        for (Ran ran : List.of(dryRun(0, recording), dryRun(0, recording, "--covered"))) {
            assertThat(ran.out())
                    .contains("2 posts", "Days with no post: 2, missing; no recording covers them")
                    .doesNotContain("--covered", "zero");
        }
    }

    @Test
    void saysSoWhenItHasOnlyTakenASample() throws IOException {
        Files.writeString(posts, "created_at,text\n" + "2024-03-01T12:00:00Z,rain\n".repeat(5_000));

        assertThat(dryRun(0, posts, "--dry-run-seconds", 0).out())
                .contains("1,000 inputs", "This is a sample: 1 of 1 files", "Days so far");
        assertThat(dryRun(0, posts).out()).contains("5,000 inputs").doesNotContain("sample");
    }

    @Test
    void wrongNumbersAndDatesAreWrongUsage() {
        assertThat(dryRun(2, posts, "--from", "2024-03-02", "--to", "2024-03-01")
                        .err())
                .contains("is after --to");
        assertThat(dryRun(2, posts, "--to", "2024-02-30").err()).contains("--to", "such as 2021-01-06");
        assertThat(dryRun(2, posts, "--speed", 0).err()).contains("--speed");
    }

    private Ran dryRun(int status, Object... arguments) {
        var all = new ArrayList<Object>(List.of("replay", "--dry-run", "--data", folder.resolve("state")));
        all.addAll(List.of(arguments));
        return Ran.exits(status, all.toArray());
    }
}
