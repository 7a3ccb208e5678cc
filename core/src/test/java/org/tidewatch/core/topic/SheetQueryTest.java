package org.tidewatch.core.topic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.core.TidewatchException;

class SheetQueryTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            measles/masern and fever; (measles OR masern) AND fever
            long covid or "post covid"; (long AND covid) OR "post covid"
            a1 & b1|c1; (a1 AND b1) OR c1
            flu OR grippe -vaccine - jab; (flu OR grippe) NOT (vaccine OR jab)
            flu and -jab Or cold or; (flu OR cold) NOT jab
            covid-19 -"long covid"; covid-19 NOT "long covid"
            bird flu / h5n1; (bird AND flu) OR h5n1
            (anthrax -band) OR (milzbrand OR charbon) cas; (anthrax NOT band) OR ((milzbrand OR charbon) AND cas)
            `#ebola lang:fr -is:retweet`; ebola AND lang:fr
            “heat or cold” OR "A/H5N1"; “heat or cold” OR "A/H5N1"
            """)
    void aQueryKeepsItsMeaning(String theirs, String ours) {
        assertThat(SheetQuery.translate(theirs)).isEqualTo(ours);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            -covid; no word to look for
            flu from:who; search operator
            flu @who; masked
            flu, cold; not with punctuation
            A/H5N1; one letter
            flu OR cold -bird food; unclear whether 'food'
            flu NOT bird; minus sign
            (flu; never closed
            flu); closes nothing
            "flu; never closed
            flu/; missing after '/'
            """)
    void whatCouldOnlyBeGuessedIsRefused(String theirs, String reason) {
        assertThatThrownBy(() -> SheetQuery.translate(theirs))
                .isInstanceOf(TidewatchException.class)
                .hasMessageContaining(reason);
    }
}
