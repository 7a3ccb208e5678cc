package org.tidewatch.core.post;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.topic.WordRules;

class MasksTest {
    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            hi @ada_l! ~ hi @user!
            .@ada said ~ .@user said
            thanks @ada.Now go ~ thanks @user.Now go
            @ada-led effort ~ @user-led effort
            hi @ada-l.bsky.social. ~ hi @user.
            hi @ada@example.social there ~ hi @user there
            mail ada.l@example.org now ~ mail @user now
            ask u/ada-l or /u/ada ~ ask @user or @user
            see https://ada.example.org/posts/1 now ~ see https://link now
            see twitter.com/ada and www.ada.example ~ see https://link and https://link
            see linktr.ee/ada ~ see https://link
            capitol.pic.twitter.com/abc ~ capitol.https://link
            https://t.co/x\u00a0Capitol ~ https://link\u00a0Capitol
            RT@ada: hi ＠ada and @müller ~ RT@user: hi @user and @user
            @adaさん ~ @userさん
            the U.S./Mexico border ~ the U.S./Mexico border
            @田中太郎 おはよう ~ @user おはよう
            ＠田中太郎さんが洪水について話した ~ @userさんが洪水について話した
            @田中太郎おはようございます ~ @userおはようございます
            @田中太郎は洪水に注意 ~ @userは洪水に注意
            @田中ゆき、洪水です ~ @user、洪水です
            @さくらちゃん元気？ ~ @userちゃん元気？
            @王小明今天洪水很大，快跑 ~ @user今天洪水很大，快跑
            @王小明Chris说，好 ~ @user说，好
            回复@王小明洪水哥:谢谢 ~ 回复@user:谢谢
            好//@abc洪水观察员：今天 ~ 好//@user：今天
            @王小明@李小龙 你好 ~ @user@user 你好
            @김철수님 안녕 @สมชาย น้ำท่วม ~ @user님 안녕 @user น้ำท่วม
            @иван, привет @ivan_иванов ~ @user, привет @user
            @محمد شكرا @राहुल जी @𝗮𝗱𝗮 ~ @user شكرا @user जी @user
            @\u200fمحمد and @a\u200bda ~ @user and @user
            anna@münchen.de, josé.garcía@example.org. ~ @user, @user.
            (o'neil+x@mail.example.org) иван@почта.рф ~ (@user) @user
            連絡はanna@example.jpまで ~ 連絡は@userまで
            連絡は田中@example.jpまで 用户@例子.中国 ~ 連絡は@userまで @user
            ａｎｎａ＠ｅｘａｍｐｌｅ．ｏｒｇ ＠ａｄａ ~ @user @user
            @иван@сервер.рф and @田中@mstdn.jp です ~ @user and @user です
            感谢@ada.bsky.social的帮助 ~ 感谢@user的帮助
            by did:plc:ewvi7nxzyoun6zhxrhs64oiz. (did:web:ada.example.org) ~ by @user. (@user)
            at://did:plc:abc/app.bsky.feed.post/3k at://ada.example.org ~ https://link https://link
            ask ada.bsky.social. or nostr:npub1sg6plzptd64u on bsky.social ~ ask @user. or @user on bsky.social
            I did:well, amig@s y niñ@s ~ I did:well, amig@s y niñ@s
            最新http://t.cn/A6abcDE洪水已经进城 ~ 最新https://link洪水已经进城
            https://example.jp/a1、洪水 https://example.jp/洪水に注意 ~ https://link、洪水 https://link洪水に注意
            https://t.co/aน้ำท่วม https://t.co/a에서 https://t.co/a🌊 ~ https://linkน้ำท่วม https://link에서 https://link🌊
            https://t.co/aпотоп https://t.co/a，Flood ~ https://linkпотоп https://link，Flood
            (see https://example.org/a). "https://t.co/a" ~ (see https://link). "https://link"
            [a](https://example.org/a_(b))flood ~ [a](https://link)flood
            https://ja.wikipedia.org/wiki/田中太郎 https://example.jp/田中/1?q=太郎 ~ https://link https://link
            https://münchen.de/jürgen http://пример.рф/иван münchen.de/anna ~ https://link https://link https://link
            https://例え.jp/a ｈｔｔｐｓ：／／ｅｘａｍｐｌｅ．ｊｐ／ａ洪水 ~ https://link https://link洪水
            見てexample.jp/ada見て ~ 見てhttps://link見て
            you/me and/or 5 @ 3 ~ you/me and/or 5 @ 3
            """)
    void hidesHandles(String text, String masked) {
        assertThat(Masks.apply(text)).isEqualTo(masked);
        assertThat(Masks.apply(masked)).isEqualTo(masked);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "josé.garcía@example.org",
                "anna@münchen.de",
                "müller@example.org",
                "@иван",
                "@田中太郎",
                "did:plc:abc"
            })
    void whatTheFirstReleaseLeftOfANameIsHiddenWhenItIsRead(String name) {
        String stored = PlainText.of("ask " + name + " now", WordRules.FIRST);

        assertThat(stored).isNotEqualTo("ask @user now");
        assertThat(Masks.renew(stored)).isEqualTo("ask @user now");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a.",
                "a@",
                "@",
                "@田",
                "é@user",
                "田@",
                "a-",
                "www.",
                "https://",
                "https://.",
                "did:plc:",
                "(",
                "@1",
                "/田",
                "é."
            })
    void aLongRepetitionDoesNotHideTheHandleAfterIt(String piece) {
        String masked = Masks.apply(piece.repeat(20_000 / piece.length()) + "、@иван");

        assertThat(Masks.renew(masked)).endsWith("、@user");
    }

    @Test
    void copesWithLongRuns() {
        assertThat(Masks.apply("@" + "a".repeat(100_000))).isEqualTo("@user");
        String dotted = "a.".repeat(50_000) + " / @";
        assertThat(Masks.apply(dotted)).isEqualTo(dotted);
    }
}
