package org.tidewatch.core.topic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.tidewatch.core.Digests;
import org.tidewatch.core.signal.Passage;

class TopicPackTest {
    private static final List<String> IDS = TopicPack.Subject.ids();
    private static final QueryMatcher PACKS =
            new QueryMatcher(IDS.stream().map(id -> Query.parse("pack:" + id)).toList(), WordRules.PRESENT);

    @ParameterizedTest
    @CsvFileSource(resources = "pack-posts.txt", delimiter = '|', quoteCharacter = '`')
    void anInventedPostIsCaughtByItsPacksAlone(String packs, String language, String text) {
        assertThat(PACKS.matching(new Passage(text, language), List.of()).stream()
                        .mapToObj(IDS::get)
                        .collect(Collectors.joining(" ")))
                .isEqualTo(packs.equals("-") ? "" : packs);
    }

    /** Stored topics and manifests name an edition, and its text decides their counts. */
    @Test
    void aReleasedEditionKeepsItsText() {
        assertThat(IDS.stream()
                        .flatMap(id -> List.of(id + "@1", id + "@1:de+fr").stream())
                        .map(name -> Digests.shortId(TopicPack.named(name).text()))
                        .collect(Collectors.joining(" ")))
                .isEqualTo(
                        "077055fe77cc add593f49070 67170fc48c07 88b7faf36d59 7a0c0d7247b6 34d20111fa32 b9b708b8e1bc a91bd2af5288");
    }

    @Test
    void aNameWithNoEditionIsTheFirstAndIsStoredWithIt() {
        assertThat(TopicPack.named("Heat:en+de+en").query()).isEqualTo("pack:heat@1:de+en");
        assertThatThrownBy(() -> Query.parse("a OR pack:heat@99")).hasMessageContaining("no edition 99");
        assertThatThrownBy(() -> Query.parse("pack:heat:sv")).hasMessageContaining("no words in 'sv'");
        assertThatThrownBy(() -> Query.parse("pack:flu")).hasMessageContaining("no pack 'flu'");
        assertThatThrownBy(() -> TopicPack.addedTo(Map.of("heat", "hot"), List.of(TopicPack.named("heat"))))
                .hasMessageContaining("there is one already");
    }

    @Test
    void everyPackCanBeLimitedToEachLanguage() {
        for (TopicPack.Subject subject : TopicPack.Subject.values()) {
            for (String language : TopicPack.LANGUAGES) {
                Query query = Query.parse(subject.newest().in(List.of(language)).text());
                assertThat(query).isInstanceOf(Query.Except.class);
            }
        }
    }

    @Test
    void aSharedWordCountsOnlyInTheChosenLanguages() {
        QueryMatcher french = QueryMatcher.of("pack:suicide:fr");

        assertThat(Arrays.asList("fr", null, "en"))
                .map(language -> french.matches(new Passage("suicide", language)))
                .containsExactly(true, true, false);
        assertThat(french.matches(new Passage("envie de mourir", "en"))).isTrue();
        assertThat(french.matches(new Passage("Selbstmord", "fr"))).isFalse();
    }

    @Test
    void anExceptionTakesOutOnlyTheWordsInsideIt() {
        QueryMatcher storm =
                QueryMatcher.of("(storm* OR =Föhn) except:(\"Melbourne Storm\" OR stormzy OR \"neuer föhn\") NOT film");

        assertThat(List.of(
                        "Melbourne Storm won",
                        "#MelbourneStorm",
                        "Stormzy, a storm",
                        "Melbourne. Storm ahead",
                        "Straße: neuer Föhn",
                        "neuer Föhn bei Föhn",
                        "storm film"))
                .map(text -> storm.matches(new Passage(text, null)))
                .containsExactly(false, false, true, true, false, true, false);
        assertThatThrownBy(() -> Query.parse("a except:(b c)")).hasMessageContaining("takes a phrase");
        assertThatThrownBy(() -> Query.parse("a except:b")).hasMessageContaining("write except: once");
    }

    @Test
    void xIsAskedForAPacksWholeWords() {
        String rules = String.join(" OR ", StreamRules.of(Map.of("s", "pack:suicide:en+de")));

        assertThat(rules.split(" OR ", -1))
                .contains("suicide", "selbstmord", "\"kill myself\"")
                .doesNotContain("suicid", "\"suicide squad\"", "self");
    }
}
