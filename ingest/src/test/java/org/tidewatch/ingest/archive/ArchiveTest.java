package org.tidewatch.ingest.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.ingest.Item;

class ArchiveTest {
    @TempDir
    Path folder;

    private final List<Item> items = new ArrayList<>();
    private ReadOptions options = ReadOptions.countingIn(ZoneOffset.UTC);

    private void read(byte[] content) throws IOException {
        Archive.read(Files.write(folder.resolve("posts"), content), options, items::add);
    }

    private void read(String content) throws IOException {
        read(content.getBytes(UTF_8));
    }

    private List<Item.RawPost> posts() {
        return items.stream()
                .filter(Item.RawPost.class::isInstance)
                .map(Item.RawPost.class::cast)
                .toList();
    }

    private List<String> texts() {
        return posts().stream().map(Item.RawPost::text).toList();
    }

    private List<String> rejects() {
        return items.stream()
                .filter(Item.Reject.class::isInstance)
                .map(Item.Reject.class::cast)
                .map(reject -> reject.line() + ": " + reject.cause())
                .toList();
    }

    private static byte[] gzip(String content) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(bytes)) {
            out.write(content.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id|user|created_at|text\n1|ada|2021-01-06T10:00:00Z|\"one\ntwo\"\n",
                "\uFEFFText,Created At,ID,User\r\n\"one\r\ntwo\",2021-01-06 10:00,1,@ada\r\n,,,\r\n\r\n",
                "Export of posts\n\ntweet;date;time;id;name;\n\"one\ntwo\";2021-01-06;10:00;1;ada;",
                "id\tauthor\tcreated_utc\tbody\r1\tada\t1609927200\t\"one\rtwo\"\r",
                "id,user,date,text\n1,ada,2021-01-06 10:00,\"one\ntwo\"\nid,user,date,text\n",
                "\n{\"id\":1,\"user\":{\"id\":\"ada\"},\"createdAt\":1609927200.0,\"text\":\"one\\ntwo\"}",
            })
    void readsTheSamePostHoweverItIsSaved(String content) throws IOException {
        read(content);
        read(gzip(content));
        assertThat(items).hasSize(2);
        assertThat(posts())
                .hasSize(2)
                .allSatisfy(post -> assertThat(post)
                        .extracting("id", "author", "time", "text")
                        .containsExactly("1", "ada", Instant.parse("2021-01-06T10:00:00Z"), "one\ntwo"));
    }

    @Test
    void aBrokenLineCostsOnlyItself() throws IOException {
        read("""
                id,created_at,text,lang
                1,2021-01-06,"first
                still first",en
                2,2021-01-06,"never closed,en
                3,2021-01-06,third,en
                4,2021-01-06,"fourth, quoted",en
                garbage
                5,someday,fifth,en
                6,2021-01-06,"sixth" she said,en
                7,2021-01-06,bare\rreturn,en
                8,2021-01-06,"cut sho""");
        assertThat(texts())
                .containsExactly("first\nstill first", "third", "fourth, quoted", "\"sixth\" she said", "bare return");
        assertThat(rejects())
                .satisfiesExactly(
                        reject -> assertThat(reject).isEqualTo("4: a quoted field is not closed properly"),
                        reject -> assertThat(reject).isEqualTo("7: the row has 1 fields and the header has 4"),
                        reject -> assertThat(reject).startsWith("8: 'someday' is not a time"),
                        reject -> assertThat(reject).isEqualTo("11: a quoted field is not closed properly"));
    }

    @Test
    void aFileOfCarriageReturnsMayHoldLineFeeds() throws IOException {
        read("date,text\r2021-01-06,\"one\ntwo\"\r2021-01-06,three\nfour\r");
        assertThat(texts()).containsExactly("one\ntwo", "three\nfour");
    }

    @Test
    void twoStrayQuotesDoNotSwallowTheRowsBetween() throws IOException {
        read("created_at\ttext\n2021-01-06\t\"opens\n2021-01-06\tbetween\n2021-01-06\tcloses\"\n");
        assertThat(texts()).containsExactly("\"opens", "between", "closes\"");
    }

    @Test
    void aQuoteNeverClosedInALargeFileCostsOneLine() throws IOException {
        read("created_at,text\n2021-01-06,\"open\n" + "2021-01-06,an ordinary post\n".repeat(100_000));
        assertThat(posts()).hasSize(100_000);
        assertThat(rejects()).containsExactly("2: a quoted field is not closed properly");
    }

    @Test
    void aTruncatedGzipFileGivesWhatItHoldsAndSaysSo() throws IOException {
        byte[] whole = gzip("created_at,text\n"
                + IntStream.range(0, 50_000)
                        .mapToObj(i -> "2021-01-06,post " + i + " ends\n")
                        .collect(Collectors.joining()));
        read(Arrays.copyOf(whole, whole.length / 2));
        assertThat(texts()).hasSizeGreaterThan(20_000).allMatch(text -> text.endsWith(" ends"));
        assertThat(rejects()).singleElement().asString().startsWith((posts().size() + 2) + ": the file is cut short");
    }

    @Test
    void brokenJsonIsNamedWithoutQuotingIt() throws IOException {
        read("""
                {"text":"lone \\ud83d","created_at":"2021-01-06"}
                {"text":secret}
                {"other":1}
                {"text":"no time"}
                {"text":"a","created_at":"2021-01-06"}{"text":"b","created_at":"2021-01-06"}
                {"text":"cut""");
        assertThat(texts()).containsExactly("lone \ud83d");
        assertThat(rejects())
                .hasSize(5)
                .noneMatch(reject -> reject.contains("secret"))
                .last()
                .asString()
                .startsWith("6: the JSON is cut short");
    }

    @Test
    void tweetsKeepTheirRetweetsEditsAndDeletions() throws IOException {
        read("""
                {"id_str":"1","created_at":"2021-01-06","text":"cut…","extended_tweet":{"full_text":"whole"},"user":{"id_str":"7"}}
                {"id_str":"2","created_at":"2021-01-06","text":"RT @a: cut…","retweeted_status":{"text":"original"}}
                {"id":"4","created_at":"2021-01-06","text":"edited","edit_history_tweet_ids":["3","4"]}
                {"delete":{"status":{"id_str":"1"}}}
                {"limit":{"track":12}}
                """);
        assertThat(posts())
                .map(post -> post.identity() + " " + post.version() + " " + post.repost() + " " + post.text())
                .containsExactly("1 0 false whole", "2 0 true original", "3 1 false edited");
        assertThat(items).endsWith(new Item.RawDeletion("1"), new Item.Notice());
    }

    @Test
    void weakIdsDoNotMergeDifferentPosts() throws IOException {
        read("""
                id,user,created_at,text
                9.21447E+17,a,2021-01-06,one
                9.21447E+17,a,2021-01-06,two
                921447000000000000,a,2021-01-06,one
                921447000000000000,a,2021-01-06,two
                1,a,2021-01-06,one
                1,b,2021-01-07,numbered again in another file
                ,a,2021-01-06,same
                ,a,2021-01-06,same
                """);
        assertThat(posts()).hasSize(8).map(Item.RawPost::identity).doesNotHaveDuplicates();
    }

    @Test
    void aLaterDateShowsHowToReadEarlierOnes() throws IOException {
        read("date,text\n01/02/2021,early\n13/02/2021,late\n");
        assertThat(posts())
                .map(post -> post.time().toString())
                .containsExactlyInAnyOrder("2021-02-01T00:00:00Z", "2021-02-13T00:00:00Z");
    }

    @Test
    void datesThatFitBothOrdersNeedTheOption() throws IOException {
        assertThatThrownBy(() -> read("date,text\n01/02/2021,a\n"))
                .hasMessageContainingAll("posts:2", ReadOptions.DATE_ORDER.toString());
        options = new ReadOptions(Map.of(), ReadOptions.DateOrder.MDY, ZoneOffset.UTC, null, true);
        read("date,text\n01/02/2021,a\n");
        assertThat(posts().get(0).time()).isEqualTo("2021-01-02T00:00:00Z");
    }

    @Test
    void unusualColumnsNeedTheirOptions() throws IOException {
        assertThatThrownBy(() -> read("wann,was\n2021-01-06,a\n"))
                .hasMessageContaining(Field.TEXT.setting().toString());
        options = new ReadOptions(Map.of(Field.TEXT, "Was", Field.TIME, "wann"), null, ZoneOffset.UTC, null, true);
        read("wann,was\n2021-01-06,a\n");
        assertThat(texts()).containsExactly("a");
    }

    @Test
    void aMissingFileStopsAndAnEmptyOneIsNamed() throws IOException {
        assertThatThrownBy(() -> Archive.read(folder.resolve("gone.csv"), options, items::add))
                .hasMessageEndingWith("gone.csv: no such file");
        read("");
        assertThat(rejects()).containsExactly("1: the file is empty");
    }

    @Test
    void commentsAreNotMergedByTheirThread() throws IOException {
        read(
                "post_id,comment_id,date,text\n10158000000000123,c-000000001,2021-01-06,a\n10158000000000123,c-000000002,2021-01-06,b\n");
        assertThat(posts()).map(Item.RawPost::identity).containsExactly("c-000000001", "c-000000002");
        assertThatThrownBy(() -> read("id,post_id,date,text\n"))
                .hasMessageContaining(Field.ID.setting().toString());
    }

    @Test
    void aRedditIdNamesOnePostWhateverBecameOfItsAuthor() throws IOException {
        read("""
                {"id":"gi9x1ab","author":"ada","created_utc":1609927200,"title":"Title","selftext":"body"}
                {"id":"gi9x1ab","author":"[deleted]","created_utc":1609927200,"title":"Title","selftext":"[deleted]"}
                """);
        assertThat(posts()).map(Item.RawPost::identity).containsOnly("gi9x1ab");
        assertThat(texts()).containsExactly("Title\nbody", "Title");
    }

    @Test
    void onlyAClearYesMarksARepost() throws IOException {
        read("date,text,is_retweet\n"
                + Stream.of("0.0", "\\N", "FALSCH", "", "TRUE", "1.0", "1344795471831699457", "maybe")
                        .map(cell -> "2021-01-06,a," + cell + "\n")
                        .collect(Collectors.joining()));
        assertThat(posts()).map(Item.RawPost::repost).containsExactly(false, false, false, false, true, true, true);
        assertThat(rejects()).singleElement().asString().startsWith("9: the repost column");
    }

    @Test
    void jsonJoinsDateAndTimeAndRefusesAFieldThatItLacks() throws IOException {
        String line = "{\"date\":\"2021-01-06\",\"time\":\"23:10:00\",\"text\":\"a\"}";
        read(line);
        assertThat(posts().get(0).time()).isEqualTo("2021-01-06T23:10:00Z");
        options = new ReadOptions(Map.of(Field.AUTHOR, "typo"), null, ZoneOffset.UTC, null, true);
        assertThatThrownBy(() -> read(line))
                .hasMessageContaining(Field.AUTHOR.setting().toString());
    }

    @Test
    void datesInBothOrdersStopTheFile() {
        assertThatThrownBy(() -> read("date,text\n13/02/2021,a\n02/14/2021,b\n"))
                .hasMessageContaining(ReadOptions.DATE_ORDER.toString());
    }

    @Test
    void aPlaceholderIsNoAuthorAndAPaddedNumberIsTheSameOne() throws IOException {
        read("date,text,user_id\n"
                + Stream.of("17", "17.0", "[deleted]", "Anonymous", "REDACTED", "NaN", "9.21447E+17")
                        .map(cell -> "2021-01-06,a," + cell + "\n")
                        .collect(Collectors.joining()));
        assertThat(posts()).map(Item.RawPost::author).containsExactly("17", "17", null, null, null, null, null);
    }

    @Test
    void theTablesOf4CatAreTimedByTheirEpochNotByTheServersClock() throws IOException {
        read("""
                id,thread_id,timestamp,unix_timestamp,subject,body,author,author_id,language_guess,is_retweet
                1346763571200000001,1,2021-01-06 11:00:00,1609927200,,one,ada,7,de,yes
                """);
        assertThat(posts().get(0))
                .extracting("time", "text", "author", "language", "repost")
                .containsExactly(Instant.parse("2021-01-06T10:00:00Z"), "one", "7", "de", true);
    }

    @Test
    void aTitleRowIsNotTakenForTheHeaderEvenWhenNoTimeIsNeeded() throws IOException {
        options = ReadOptions.untimed(Map.of());
        read("Title;Export of posts\nsep=;\ncreated_utc;title;selftext\n1609927200;one;two\n");
        assertThat(texts()).containsExactly("one\ntwo");
    }

    @ParameterizedTest
    @CsvSource({
        "Europe/Vienna, 2021-03-27T23:00:00Z, 2021-03-28T21:59:59Z, 2021-03-28",
        "Europe/Vienna, 2021-10-30T22:00:00Z, 2021-10-31T22:59:59Z, 2021-10-31",
        "Asia/Kathmandu, 2020-12-31T18:15:00Z, 2021-01-01T18:14:59Z, 2021-01-01"
    })
    void eachPostLandsInItsLocalDay(ZoneId zone, Instant first, Instant last, LocalDate day) throws IOException {
        options = ReadOptions.countingIn(zone);
        read("date,text\n"
                + Stream.of(first.minusSeconds(1), first, last, last.plusSeconds(1))
                        .map(time -> time.atZone(zone).toOffsetDateTime() + ",a\n")
                        .collect(Collectors.joining()));
        var calendar = new Calendar(zone);
        assertThat(posts())
                .map(post -> calendar.dateOf(post.time().toEpochMilli()))
                .containsExactly(day.minusDays(1), day, day, day.plusDays(1));
    }
}
