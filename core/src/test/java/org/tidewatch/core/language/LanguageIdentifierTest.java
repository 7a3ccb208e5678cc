package org.tidewatch.core.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.Digests;

class LanguageIdentifierTest {
    private final LanguageIdentifier identifier = LanguageIdentifier.bundled();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            en | Shital is my colleague
            en | cant sleep again lol, gonna be a zombie tmrw #insomnia #montag
            en | I love 東京 so much
            en | 𝓽𝓱𝓮 𝓻𝓲𝓿𝓮𝓻 𝓲𝓼 𝓱𝓲𝓰𝓱 𝓽𝓸𝓭𝓪𝔂
            de | Ich will mich umbringen, ich kann nicht mehr
            de | RT @user: sooooo müde heute https://link #blessed #mondaymotivation
            es | ya no aguanto mas este calor
            fr | Ce train a du retard
            fr | Je suis en retard
            it | non ne posso più di questa pioggia
            pt | não aguento mais essa chuva
            nl | ik heb er echt geen zin meer in
            pl | nie moge dzisiaj spac
            ru | Сегодня опять не могу уснуть
            ar | لا أستطيع النوم الليلة
            ja | 新しいiPhone 15 Pro Max買った
            zh | #天气#今天的雨下得太大了
            tr | Bugün hava çok güzel, dışarı çıkalım
            id | aku tidak bisa tidur malam ini
            tl | ang lakas ng ulan dito ngayon
            hi | mujhe aaj neend nahi aa rahi hai
            hi | मुझे आज नींद नहीं आ रही है
            ca | avui no puc dormir gens, quina nit més llarga
            gl | hoxe non dou durmido, que noite máis longa
            af | ek kan nie vanaand slaap nie
            sv | jag kan inte sova i natt
            cs | dneska vůbec nemůžu usnout
            uk | Сьогодні знову не можу заснути
            bg | Тази нощ пак не мога да заспя
            fa | امشب اصلا خوابم نمی‌برد
            ur | آج رات مجھے نیند نہیں آ رہی
            ko | 오늘 비가 많이 와요
            th | วันนี้ฝนตกหนักมาก
            """)
    void namesAnUntaggedPost(String language, String text) {
        assertThat(identifier.languageOf(text, null)).isEqualTo(language);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "Nishit", "lol", "lol lol :D", "😭😭", "@user https://link", "ಠ_ಠ", "¯\\_(ツ)_/¯", "5km"})
    void aTextTooShortToTellKeepsWhatItDeclares(String text) {
        assertThat(identifier.languageOf(text, null)).isNull();
        assertThat(identifier.languageOf(text, "tr")).isEqualTo("tr");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            en | de | Ich kann heute wieder nicht schlafen
            en | ko | 오늘 비가 많이 와요
            ja | en | good morning to all of you
            ht | en | the river is very high again today
            gl | gl | que calor
            ja | ja | 地震速報
            in | id | aku tidak bisa tidur malam ini
            nb | nb | jeg får ikke sove i natt
            mt | mt | ma nistax norqod illejla għax hemm ħafna sħana
            yi | yi | איך קען נישט שלאָפֿן
            """)
    void whatIsDeclaredIsAHint(String declared, String found, String text) {
        assertThat(identifier.languageOf(text, declared)).isEqualTo(found);
    }

    /** A recording holds the language that was found, and its replay takes that for the declared one. */
    @Test
    void anyTextHasAnAnswerThatHoldsWhenItIsDeclared() {
        var random = new Random(1);
        String[] parts = "the| | | |que|не|#|@|http|の|的|한|é|\u0301|\u0640|ب|\ud83d|İ|7|ß|क|ि|Ab|\0".split("\\|");
        for (int i = 0; i < 5000; i++) {
            var text = new StringBuilder();
            random.ints(random.nextInt(30), 0, parts.length).forEach(part -> text.append(parts[part]));
            String found = identifier.languageOf(text.toString(), null);
            assertThat(identifier.languageOf(text.toString(), found)).isEqualTo(found);
        }
    }

    @Test
    void itsIdHoldsTheDigestOfItsFile() throws IOException {
        try (InputStream in = LanguageModel.class.getResourceAsStream("identifier.bin")) {
            byte[] file = in.readAllBytes();
            byte[] digest = Digests.sha256().digest(Arrays.copyOfRange(file, 18, file.length));
            assertThat(identifier.id()).endsWith("-" + HexFormat.of().formatHex(digest, 0, 6));
        }
    }
}
