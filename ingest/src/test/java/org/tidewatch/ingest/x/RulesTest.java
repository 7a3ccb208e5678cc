package org.tidewatch.ingest.x;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.ingest.connect.SourceFault;

class RulesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Flood                           | flood
            flood OR "storm surge"          | flood OR "storm surge"
            (flood OR storm) AND river      | ((flood OR storm) river)
            flood NOT insurance             | flood
            river AND (flood* OR storm)     | river
            "storm surg*"                   | storm
            NOT (NOT flood OR insurance)    | flood
            NOT (NOT flood AND NOT storm)   | flood OR storm
            covid-19                        | "covid 19"
            salt "and" pepper               | (salt "and" pepper)
            depresión                       | depresión OR depresion
            =año                            | año
            flood lang:de                   | flood
            "*wasser in passau"             | "in passau"
            洪水                            | "洪水"
            "high tide 🌊"                  | ("high tide" 🌊)
            """)
    void aRuleMatchesAtLeastWhatItsTopicDoes(String query, String rule) throws SourceFault {
        assertThat(Rules.of(Map.of("topic", query))).containsExactly(rule);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "flood*",
                "NOT flood",
                "storm OR flood*",
                "storm OR NOT flood",
                "*flood",
                "*flood*",
                "storm OR lang:de"
            })
    void aTopicThatWouldNeedAllPostsIsRefused(String query) {
        assertThatThrownBy(() -> Rules.of(Map.of("wet", query))).hasMessageContaining("topic 'wet'");
    }

    @Test
    void aLongListIsSplitAndALongConjunctionIsRefused() throws SourceFault {
        List<String> words = IntStream.range(0, 300).mapToObj(i -> "word" + i).toList();
        String list = String.join(" OR ", words);
        assertThat(Rules.of(Map.of("long", list)))
                .allMatch(rule -> rule.length() <= 1024)
                .flatMap(rule -> List.of(rule.split(" OR ")))
                .containsExactlyInAnyOrderElementsOf(words);
        assertThatThrownBy(() -> Rules.of(Map.of("long", "river (" + list + ")")))
                .hasMessageContaining("1024");
    }

    @Test
    void noTopicMeansNothingToAskFor() {
        assertThatThrownBy(() -> Rules.of(Map.of())).hasMessageContaining("add one");
    }
}
