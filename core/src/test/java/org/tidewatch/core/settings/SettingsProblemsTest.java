package org.tidewatch.core.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.core.Setting;

class SettingsProblemsTest extends SettingsFixture {
    @Test
    void reportsAllAtOnceInTheOrderOfTheFile() {
        assertThat(refusalOf("retention:\r\n  txt: 3d\r\nzone: Vienna\r\nzone: UTC\r\n", "blusky")
                        .lines())
                .containsExactly(
                        "The settings have 4 problems:",
                        new Setting("source") + ": no source or type is named 'blusky'; did you mean 'bluesky'?",
                        "t.yaml:2: retention.txt: unknown key; did you mean 'text'?",
                        "t.yaml:3: zone: unknown zone 'Vienna'; did you mean 'Europe/Vienna'?",
                        "t.yaml:4: zone: is already set on line 3; keep one of the two");
    }

    @Test
    void aTypeAloneSaysWhatItLacks() {
        assertThatThrownBy(() -> SettingsFile.load(null, List.of("mastodon"), Map.of()))
                .hasMessageContainingAll(
                        "server: https://", "token: {env: MASTODON_TOKEN}", new Setting("config").toString());
    }

    /** In these files, a slash between spaces is a line break. Every secret in them holds "hunter2". */
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            zone: Europe/Viena                          => 1 => did you mean 'Europe/Vienna'?
            zone: [UTC]                                 => 1 => single value, not a list
            languages: / - en / - pt-BR                 => 3 => did you mean 'pt'?
            languages: German                           => 1 => did you mean 'de'?
            languages: en, de                           => 1 => a list such as [en, de]
            retention: {text: 3}                        => 1 => number and its unit
            retention: {text: 1M}                       => 1 => number and its unit
            retention: {text: 59m}                      => 1 => from 1h to 30d
            retention: {text: 31d}                      => 1 => from 1h to 30d
            retention: {lateness: 169h}                 => 1 => from 1h to 7d
            retention: {labelling: 8d}                  => 1 => from 0d to 7d
            retention: 3d                               => 1 => expected lines of 'key: value'
            alerts: {reject_share: 5}                   => 1 => from 0 to 1
            alerts: /   false_alarms_per_month: 3,5     => 2 => decimal point
            alerts: {false_alarms_per_month: NaN}       => 1 => from 0.01 to 100
            models: {threads: 1.5}                      => 1 => whole number
            models: {device: gpu}                       => 1 => unknown value 'gpu'; use auto or cpu or cuda
            models: {device: cuda, precision: int8}     => 1 => only on a CPU
            models: {emotions: .}                       => 1 => did you mean 'emotion'?
            models: {emotion: gone}                     => 1 => there is no folder gone
            models: {emotion: [a/b, c/d]}               => 1 => give all but one their languages
            models: {emotion: {languages: de}}          => 1 => emotion.model: is missing
            models: {emotion: {model: a/b, topic: x}}   => 1 => there is no topic 'x'
            models: {emotion: {model: a/b, query: (x}}  => 1 => in the query
            models: {emotion: {model: a/b, labels: {feer: 1}}}     => 1 => did you mean 'fear'?
            models: {emotion: {model: a/b, thresholds: {fear: 7}}} => 1 => between 0 and 1
            topics: {All: heat}                         => 1 => always a topic
            topics: {'': heat}                          => 1 => needs a name
            topics: /   heat:                           => 2 => needs a query
            topics: {heat: hot AND}                     => 1 => in the query, at character 8
            topics: /   heat: hot #heat                 => 2 => # starts a comment
            topics: /   heat: !cold hot                 => 2 => reads as a tag
            topics: /   heat: "heat wave"               => 2 => write '"heat wave"' for the phrase
            topics: /   heat: "heat wave" OR hot        => 2 => single quotes
            sources: {bluesy: {compress: true}}         => 1 => did you mean 'bluesky'?
            sources: {a: {type: kafak, topic: t}}       => 1 => did you mean 'kafka'?
            sources: {My Sky: {type: bluesky}}          => 1 => lower-case letters
            sources: / - type: bluesky                  => 2 => under its name
            sources: {bluesky: {compress: no}}          => 1 => true or false
            sources: {bluesky: {hosts: 'https://a'}}    => 1 => such as wss://
            sources: {kafka: {servers: k, topic: t}}    => 1 => needs host:port
            sources: {kafka: {servers: [], topic: t}}   => 1 => servers: is missing
            sources: {kafka: {servers: 'k:1', topic: a b}} => 1 => not a Kafka topic
            sources: {x: {token: {env: TOKEN}}}         => 1 => add one under 'topics'
            sources: {x: {token: {env: TOKEN}}} / topics: {wet: flood*} => 1 => topic 'wet'
            sources: {x: {token: {env: TOKEN}, backfill: 90s}} / topics: {a: b} => 1 => whole minutes
            sources: {push: {token: {env: TOKEN}, port: 65536}}      => 1 => from 1 to 65535
            sources: {push: {token: {env: TOKEN}, address: 'a:80'}}  => 1 => without a port
            sources: {push: {token: {env: TOKEN}, reach: topics}}    => 1 => filtered or whole
            sources: /   push: &p {type: push, token: {env: TOKEN}} /   more: *p => 3 => taken by the source 'push'
            sources: /   mastodon: /     server: m /     token: {env: TOKEN} /     hashtags: #flood => 5 => # starts
            sources: {mastodon: {server: m, token: {env: TOKEN}, hashtags: a b}}          => 1 => not one hashtag
            sources: {mastodon: {server: 'http://m.example', token: {env: TOKEN}}}        => 1 => plain http
            sources: {mastodon: {server: 'http://127.0.0.1.example', token: {env: TOKEN}}} => 1 => plain http
            sources: {mastodon: {server: 'https://me:hunter2@m', token: {env: TOKEN}}}    => 1 => password
            sources: {push: {token: hunter2}}           => 1 => does not belong in this file
            sources: {push: {token: {hunter2}}}         => 1 => write {env: NAME} or {file: PATH}
            sources: {push: {token: {env: hunter2}}}    => 1 => is not set
            sources: {push: {token: {file: gone}}}      => 1 => gone: no such file
            sources: {push: {token: {env: SHORT}}}      => 1 => at least 16 characters
            sources: {push: {token: {env: SPACED}}}     => 1 => without 'Bearer'
            sources: {bluesky: {token:hunter2}}         => 1 => unknown key
            sources: /   bluesky: /     token:hunter2   => 2 => space after the colon
            zone: UTC / token: *hunter2                 => 2 => not valid YAML
            zone: UTC / token: "hunter2 / a: b          => 2 => quote is not closed
            zone: UTC / token: [hunter2 / a: b          => 2 => is not closed
            zone: UTC / token:hunter2 / a: b            => 2 => space after the colon
            zone: UTC / --- / zone: UTC                 => 2 => second YAML document
            alerts: / \\tlag: 5m                        => 2 => indented with a tab
            zone: UTC / \\1                             => 2 => U+0001
            &loop {alerts: *loop}                       => 1 => alerts.alerts: unknown key
            """)
    void namesTheLineAndTheCauseButNoSecret(String yaml, int line, String cause) {
        assertThat(refusalOf(yaml.replace(" / ", "\n").translateEscapes()))
                .startsWith("t.yaml:" + line + ": ")
                .contains(cause)
                .doesNotContain("hunter2");
    }

    @Test
    void namesANoBreakSpace() {
        assertThat(refusalOf("alerts:\n  lag:\u00A05m")).contains("t.yaml:2: this line has a no-break space");
    }

    @Test
    void boundsSizeDepthAndAliases() {
        assertThat(refusalOf("#".repeat(2 << 20))).contains("over 1 MB");
        assertThat(refusalOf("- ".repeat(100_000))).contains("nested too deeply");
        assertThat(refusalOf("a: &a [1]\nb: [" + "*a, ".repeat(51) + "]")).contains("over 50 aliases");
    }

    @Test
    void namesAFileThatIsMissing() {
        assertThatThrownBy(() -> SettingsFile.load(folder.resolve("gone.yaml"), List.of(), Map.of()))
                .hasMessageEndingWith("gone.yaml: no such file");
    }
}
