package org.tidewatch.ingest.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.post.Masks;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.archive.ReadOptions.DateOrder;

/** Files whose first reading would give a wrong count with no complaint. */
class MisleadingFilesTest {
    private static final String ID = "1346889436626259001";

    /** The same rows as a table and as JSON lines. Cells are parted by pipes. */
    private static List<String> bothWays(String header, String... rows) {
        String[] names = header.split("\\|", -1);
        var json = new StringBuilder();
        for (String row : rows) {
            String[] cells = row.split("\\|", -1);
            for (int at = 0; at < names.length; at++) {
                json.append(at == 0 ? "{" : ",").append("\"%s\":\"%s\"".formatted(names[at], cells[at]));
            }
            json.append("}\n");
        }
        return List.of(header + "\n" + String.join("\n", rows), json.toString());
    }

    private static List<String> identities(String file) {
        return Read.text(file).posts().stream().map(Item.RawPost::identity).toList();
    }

    private static List<String> authors(String file) {
        return Read.text(file).posts().stream().map(Item.RawPost::author).toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"post_id|date|body", "tweet_id|date|comment"})
    void aThreadsIdMergesNoCommentsUnlessItIsNamed(String header) {
        for (String file : bothWays(header, ID + "|2021-01-06|a", ID + "|2021-01-07|b", ID + "|2021-01-07|b")) {
            assertThat(identities(file).stream().distinct()).hasSize(2);
            assertThat(Read.text(file, Read.naming(Field.ID, header.substring(0, header.indexOf('|'))))
                            .posts())
                    .map(Item.RawPost::identity)
                    .containsOnly(ID);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"id|tweet_id", "id|status_id", "id|post_id", "id|comment_id", "reply_id|tweet_id"})
    void twoIdsNeedTheOption(String ids) {
        for (String file : bothWays(ids + "|date|text", "1|2|2021-01-06|a")) {
            assertThatThrownBy(() -> Read.text(file))
                    .hasMessageContaining(Field.ID.setting().toString());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"tweet_1", "comment_1234", "comment1", "batch2-row-17", "not available", "undefined"})
    void labelsAndPlaceholdersMergeNothing(String id) {
        for (String file : bothWays("id|date|text", id + "|2021-01-06|a", id + "|2021-01-07|b")) {
            assertThat(identities(file)).hasSize(2).doesNotHaveDuplicates();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {ID, "tweet_" + ID, "krx9ab", "krxzab", "t1_gi9abc1", "https://social.example/1"})
    void aPlatformsIdStaysBareForDeletionsToFind(String id) {
        assertThat(identities("tweet_id,date,text\n" + id + ",2021-01-06,a")).containsExactly(id);
    }

    @Test
    void aTitleJoinsItsOwnBodyOnly() {
        for (String file : bothWays(
                "date|title|body|parent_id",
                "2021-01-06|a|b|",
                "2021-01-06|a||",
                "2021-01-06|a|[removed]|",
                "2021-01-06|Comment|b|",
                "2021-01-06|a|b|t3_krx9ab")) {
            assertThat(Read.text(file).texts()).containsExactly("a\nb", "a", "a", "b", "b");
            assertThat(Read.text(file, Read.naming(Field.TEXT, "body")).texts()).startsWith("b", "");
        }
    }

    @Test
    void anEmptyTextGivesWayToTheNext() {
        for (String file : bothWays("date|text|full_text", "2021-01-06|a|", "2021-01-06|a|NaN", "2021-01-06|a|ab")) {
            assertThat(Read.text(file).texts()).containsExactly("a", "a", "ab");
        }
    }

    @Test
    void statusesAreFilteredAndStrippedHoweverTheyAreSaved() {
        String html = "<p><a href='https://social.example/@bo'>@<span>bo</span></a> hi</p>";
        String status = """
                {"uri":"u","account":{"url":"a"},"created_at":"2021-01-06T10:00:00Z","visibility":"%s","content":"%s"}""";
        String page = "{\"data\":[" + status.formatted("direct", html) + "," + status.formatted("public", html) + "]}";
        List<String> flat =
                bothWays("date|visibility|content", "2021-01-06|direct|" + html, "2021-01-06|public|" + html);
        for (String file : List.of(page, flat.get(0), flat.get(1))) {
            assertThat(Read.text(file).texts()).containsExactly(Masks.MENTION + " hi");
            assertThat(Read.text(file).all(Item.Filtered.class)).hasSize(1);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "user_name|user_screen_name; Ada|ada1; ada1",
                "user|x; {'status': {'id': 3}, 'bio': 'a } b', 'url': None, 'id': 12, 'statuses_count': 5}|; 12",
                "user|x; {'statuses_count': 5}|;",
                "name|x; t1_gi9abcd|;",
                "author|x; t1_fan|; t1_fan",
                "user|x; <NA>|;",
                "user|x; [redacted]|;",
                "user|x; undefined|;"
            })
    void anAuthorIsRightOrAbsent(String header, String cells, String author) {
        for (String file : bothWays(header + "|date|text", cells + "|2021-01-06|a")) {
            assertThat(authors(file)).containsExactly(author);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"poster", "From", "from.name", "creator", "Page Name", "channelTitle", "sender", "posted_by"})
    void aSplitByAnyNameForAPersonIsRefused(String column) {
        assertThatThrownBy(() -> Read.naming(Field.SPLIT, column)).hasMessageContaining("populations");
    }

    @Test
    void theExactSpellingWinsAndOnlyEqualNamesAreRefused() {
        String file = "author.id,author_id,date,text\n1,2,2021-01-06,a";
        assertThat(authors(file)).containsExactly("2");
        assertThat(Read.text(file, Read.naming(Field.AUTHOR, "author.id")).posts())
                .map(Item.RawPost::author)
                .containsExactly("1");
        assertThatThrownBy(() -> Read.text("date,text,text\n")).hasMessageContaining("two columns");
    }

    @Test
    void anObjectWithAnIdIsAPageOnlyIfItListsPosts() {
        String object =
                "{\"id\":\"job-1\",\"title\":\"Search\",\"date\":\"2023-05-01\",\"items\":[{\"text\":\"a\"%s}]}";
        assertThat(Read.text(object.formatted(",\"date\":\"2021-01-06\"")).texts())
                .containsExactly("a");
        assertThat(Read.text(object.formatted("")).texts()).containsExactly("Search");
    }

    @ParameterizedTest
    @CsvSource({
        "21/01/06, YMD, 2021-01-06",
        "21.1.16, YMD, 2021-01-16",
        "12/12/06, YMD, 2012-12-06",
        "25/12/20, DMY, 2020-12-25",
        "1/6/21, MDY, 2021-01-06"
    })
    void aShortDateIsReadOnlyInAnOrderThatIsKnown(String date, DateOrder order, String day) {
        String file = "date,text\n" + date + " 10:00,a";
        assertThatThrownBy(() -> Read.text(file)).hasMessageContainingAll(ReadOptions.DATE_ORDER.toString(), "ymd");
        var options = new ReadOptions(Map.of(), order, ZoneOffset.UTC, null, true);
        assertThat(Read.text(file, options).posts().get(0).time()).isEqualTo(day + "T10:00:00Z");
    }

    @ParameterizedTest
    @ValueSource(strings = {"160992720", "160992720000", "160992720000000", "160992720000000000"})
    void anEpochThatLostADigitIsRejected(String cut) {
        Read read = Read.text("text,created_utc\na,1609927200\nb," + cut);
        assertThat(read.texts()).containsExactly("a");
        assertThat(read.rejects())
                .singleElement()
                .asString()
                .startsWith("posts:3:")
                .endsWith("cut short");
    }
}
