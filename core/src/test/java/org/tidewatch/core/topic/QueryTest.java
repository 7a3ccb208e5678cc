package org.tidewatch.core.topic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.ibm.icu.lang.UCharacter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.post.Masks;
import org.tidewatch.core.signal.Passage;

class QueryTest {
    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            capitol ~ At the #Capitol today ~ true
            capitol ~ the Capitol's steps ~ true
            capitol ~ the Capitol’s steps ~ true
            capitol ~ 𝗖𝗮𝗽𝗶𝘁𝗼𝗹 news ~ true
            capitol ~ Capitol™ ~ true
            capitol ~ #CapitolHill ~ true
            capitol ~ see https://example.org/capitol and @capitol ~ false
            user OR link ~ see https://example.org/a and @capitol ~ false
            killed ~ a skilled worker ~ false
            kill* ~ they killed it ~ true
            kill* ~ a skilled worker ~ false
            "mental health" ~ Mental  health matters ~ true
            “mental health” ~ health, mental or not ~ false
            "mental heal*" ~ #mental healthcare ~ true
            mental health ~ health, mental or not ~ true
            covid-19 ~ COVID 19 cases ~ true
            a OR b AND c ~ a ~ true
            (a OR b) AND c ~ a ~ false
            a NOT b ~ a b ~ false
            a AND NOT b ~ a c ~ true
            NOT a OR b ~ a b ~ true
            "or" ~ this or that ~ true
            café ~ CAFÉ open ~ true
            istanbul ~ İstanbul ~ true
            自殺 ~ 今日は自殺予防の日 ~ true
            😢 ~ so sad😢😢 ~ true
            ❤️ ~ love❤it ~ true
            🇸🇪 ~ 🇺🇸🇪🇸 ~ false
            🇪🇸 ~ 🇺🇸🇪🇸 ~ true
            info ~ ℹ️Info ~ true
            élysée ~ l'ELYSEE ~ true
            elysee ~ l'E\u0301lyse\u0301e ~ true
            lodz ~ Łódź ~ true
            coeur ~ Cœur ~ true
            viet ~ Việt ~ true
            σεισμός ~ ΣΕΙΣΜΟΣ ~ true
            σεισ* ~ ΣΕΙΣΜΟΣ ~ true
            straße ~ STRAẞE ~ true
            ёлка ~ Елка ~ true
            война ~ ВОЙНА́ ~ true
            мой ~ мои ~ false
            мой ~ мои\u0306 ~ true
            かき ~ かぎ ~ false
            ガス ~ ｶﾞｽ ~ true
            カス ~ ｶﾞｽ ~ false
            コーヒー ~ ｺｰﾋｰが好き ~ true
            自殺 ~ ⾃殺 ~ true
            दिन ~ दान ~ false
            बीमार ~ बीमारी ~ false
            बीमार* ~ बीमारी ~ true
            ป ~ ป่า ~ false
            น้ำท่วม ~ วันนี้น้ำท่วมหนัก ~ true
            자살* ~ 자살을 ~ true
            자* ~ 잔 ~ false
            שלום ~ שָׁלוֹם ~ true
            كورونا ~ بكورونا ~ true
            كورونا ~ وبالكورونا ~ true
            كورونا ~ للكورونا ~ true
            كورونا ~ کورونا ~ true
            الانتحار ~ للانتحار ~ true
            الانتحار ~ والإنتحار ~ true
            "فيروس كورونا" ~ #بفيروس_الكورونا ~ true
            مدرسة ~ مدرسه ~ true
            حر ~ بحر ~ false
            ريم ~ كريم ~ false
            "covid 19" ~ covid ١٩ ~ true
            flood ~ fl\u200bo\u200do\u2060d ~ true
            flood ~ \u202bflood\u200bwarning ~ true
            wasser ~ Hoch\u00adwasser ~ false
            suicid* ~ #WorldSuicidePreventionDay ~ true
            "suicide prevention" ~ #WorldSuicidePreventionDay ~ true
            suicideprevention ~ #WorldSuicidePreventionDay ~ true
            #WorldSuicidePreventionDay ~ #worldsuicidepreventionday ~ true
            suicide ~ WorldSuicidePreventionDay ~ false
            floods ~ #UKFloods ~ true
            os ~ #NGOs ~ false
            covid-19 ~ #COVID19 ~ true
            flood_warning ~ #flood_warning ~ true
            *wasser ~ Jahrhunderthochwasser ~ true
            *wasser ~ Wasser ~ true
            *wasser ~ Wasserstand ~ false
            *wasser* ~ Hochwasserschutz ~ true
            "*wasser in pass*" ~ Hochwasser in Passau ~ true
            上海 ~ 晚上 海边 ~ false
            上海 ~ 晚上@ada海边 ~ false
            "自殺 予防" ~ 自殺予防、自殺 ~ true
            covid患者 ~ COVID 患者 ~ true
            año ~ el ano ~ true
            =año ~ el ano ~ false
            =ano ~ el año ~ false
            =año ~ EL AN\u0303O ~ true
            =año* ~ #FelizAñosNuevos ~ true
            ="año nuevo" ~ Año Nuevo ~ true
            =año NOT ano ~ año ~ false
            =كورونا ~ بكورونا ~ false
            flood lang:de ~ flood ~ true
            flood lang:en ~ flood ~ false
            lang:DE ~ anything ~ true
            NOT lang:de OR lang:und ~ anything ~ false
            """)
    void matchesWholeWords(String query, String text, boolean expected) {
        assertThat(QueryMatcher.of(query).matches(new Passage(Masks.apply(text), "de")))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"depresión, depresion", "capitol, #CapitolHill", "flood, #flood_warning", "straße, STRASSE"})
    void aPlanOfTheFirstReleaseKeepsItsRules(String query, String text) {
        var first = new QueryMatcher(List.of(Query.parse(query)), WordRules.FIRST);

        assertThat(first.matches(new Passage(query, null))).isTrue();
        assertThat(first.matches(new Passage(text, null))).isFalse();
        assertThat(QueryMatcher.of(query).matches(new Passage(text, null))).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"___", "ـ", "=a", "==a", "a=b", "\"flood *\"", "＠ada", "anna@münchen.de", "\"lang:de\""})
    void whatTheFirstReleaseAcceptedIsStillAQuery(String query) {
        assertThatNoException().isThrownBy(() -> QueryMatcher.of(query));
    }

    /** Another version of Unicode folds other characters, and so needs new word rules. */
    @Test
    void thePresentRulesAreThoseOfOneVersionOfUnicode() {
        assertThat(UCharacter.getUnicodeVersion().getMajor()).isEqualTo(16);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            `` ~ at character 1, the query is empty
            a AND (b OR c ~ at character 7, '(' is never closed
            a) ~ at character 2, ')' closes nothing
            a OR ~ at character 5, a word is missing at the end
            a OR AND b ~ at character 6, a word is missing before 'AND'
            a "b c ~ at character 3, the quotation mark is never closed
            a or b ~ at character 3, write OR for the operator
            a -b ~ write NOT
            a, b ~ join words with OR or AND
            a|b ~ join words with OR or AND
            'a b' ~ double quotation marks
            a NEAR/3 b ~ not supported
            flood? ~ not supported
            from:ada ~ not a known field
            lang:german ~ not a language's code
            lang:xx ~ not a language's code
            = ~ holds no word
            **a ~ '*' can only
            a*b ~ '*' can only begin or end
            * ~ holds no word
            @someone ~ masked before matching
            """)
    void refusesWhatCouldBeMisread(String query, String message) {
        assertThatThrownBy(() -> Query.parse(query))
                .isInstanceOf(TidewatchException.class)
                .hasMessageContaining(message);
    }
}
