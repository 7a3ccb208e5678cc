package org.tidewatch.core.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.InvalidRequest;
import org.tidewatch.core.alert.EpisodeKind;
import org.tidewatch.core.alert.Severity;
import org.tidewatch.core.delivery.Recipient;
import org.tidewatch.core.delivery.Timing;
import org.tidewatch.core.place.CountryDefaults;
import org.tidewatch.core.place.Gazetteer;

class InterviewTest {
    private static final Map<String, String> ENVIRONMENT = Map.of("X_BEARER_TOKEN", "from-the-environment");

    @TempDir
    private Path folder;

    private final List<String> told = new ArrayList<>();

    @Test
    void enterTakesTheCountrysZoneAndLanguages() {
        Settings settings = answer("Switzerland", "", "", "", "", "", "").settings();

        assertThat(settings.zone()).isEqualTo(ZoneId.of("Europe/Zurich"));
        assertThat(settings.languages()).containsExactly("de", "fr", "it");
        assertThat(settings.topics()).hasSize(4).containsEntry("self-harm", "pack:self-harm@1:de+fr+it");
        assertThat(settings.sources()).containsOnlyKeys("bluesky");
        assertThat(folder.toFile().list()).containsExactly("tidewatch.yaml");
    }

    @Test
    void everyCountryHasDefaultsThatTheSettingsAccept() {
        ZoneId elsewhere = ZoneId.of("Etc/GMT+5");
        for (String country : Gazetteer.countryCodes()) {
            assertThat(CountryDefaults.languagesOf(country))
                    .allMatch(tag -> Places.language(tag).equals(tag));
        }
        assertThat(List.of("DE", "ES", "IN", "US", "BR"))
                .map(country -> CountryDefaults.zoneOf(country, elsewhere).getId())
                .containsExactly(
                        "Europe/Berlin", "Europe/Madrid", "Asia/Kolkata", "America/New_York", "America/Sao_Paulo");
        assertThat(CountryDefaults.zoneOf("US", ZoneId.of("America/Denver"))).isEqualTo(ZoneId.of("America/Denver"));
    }

    @Test
    void wrongAnswersAreAskedAgainAndSecretsStayOutOfTheFile() throws IOException {
        Path archive = Files.createFile(folder.resolve("it's 100%s #1: old.csv"));
        String answers = String.join(
                "|",
                "Atlantis|no|Oslo||no, en|flu|heat",
                "mastodn|mastodon x push kafka|mastodon.example||Bearer abc|typed-token|missing.csv|" + archive,
                "||0|9000||kafka.example:9092|posts|",
                "slack, email, webhook|25||distres||http://example.org/x|https://slack.example/typed-path",
                "mail.example:465|a@example.org|b@example.org; c|b@example.org|me|typed password",
                "https://example.org/hook?key=typed|maybe|");

        Interview.Result result = answer(answers.split("\\|", -1));

        assertThat(told).filteredOn(line -> line.contains("That will not do")).hasSize(13);
        assertThat(told).anyMatch(line -> line.contains("no words in no"));
        assertThat(result.sendTest()).isTrue();
        assertThat(result.settings().topics()).isEqualTo(Map.of("heat", "pack:heat@1:en"));
        assertThat(result.settings().sources()).containsOnlyKeys("mastodon", "x", "push", "kafka");
        assertThat(result.settings().history().toString()).contains(archive.toString());
        assertThat(result.settings().delivery().recipients())
                .map(Recipient::name)
                .containsExactly("slack", "email", "webhook");
        var usual = new Timing("08:00", List.of("distress", "medium"), true);
        assertThat(result.settings().delivery().recipients())
                .map(Recipient::timing)
                .containsExactly(usual, usual, Timing.ALL_AT_ONCE);
        assertThat(Severity.values()).allMatch(severity -> usual.sendsAtOnce(EpisodeKind.DISTRESS, severity));
        assertThat(file())
                .content()
                .doesNotContain("typed", "from-the-environment")
                .contains("security: tls", "home: NO");
        Path token = folder.resolve("tidewatch.secrets/mastodon-token");
        assertThat(token).hasContent("typed-token");
        if (token.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(token)))
                    .isEqualTo("rw-------");
        }
    }

    @Test
    void theEndOfTheInputWritesNothing() {
        assertThatThrownBy(() -> answer("AT", "", "", "", "push", ""))
                .hasMessageContainingAll("The input ended", "archive or a recording of push");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aFileIsReplacedOnlyIfAskedAndItsGeneratedSecretsStay() throws IOException {
        Settings first = given(Map.of("push-port", "9001")).settings();
        String text = Files.readString(file());

        assertThatThrownBy(() -> given(Map.of())).hasMessageContaining("is left as it is");
        assertThatThrownBy(() -> answer("")).hasMessageContaining("is left as it is");
        assertThat(file()).hasContent(text);

        Settings second = given(Map.of("push-port", "9001", "force", "true", "packs", "none"))
                .settings();
        assertThat(second.topics()).isEmpty();
        assertThat(second.sources()).containsOnlyKeys("push").isEqualTo(first.sources());
    }

    @Test
    void aWrongOrUselessOptionIsWrongUsage() {
        Map.of(
                        Map.of("country", "XY"), "no country",
                        Map.of("sources", "kafka"), "⟦kafka-servers⟧: is needed",
                        Map.of("sources", "x", "packs", "none"), "X delivers only what matches",
                        Map.of("send-test", "true"), "⟦send-test⟧ is about")
                .forEach((options, cause) -> assertThatThrownBy(() -> given(options))
                        .isInstanceOf(InvalidRequest.class)
                        .hasMessageContaining(cause));
        assertThat(folder).isEmptyDirectory();
    }

    private Interview.Result given(Map<String, String> options) {
        return Interview.run(file(), Map.of(), new Questions(options, true, typing()), ENVIRONMENT);
    }

    private Interview.Result answer(String... lines) {
        return Interview.run(file(), Map.of(), new Questions(Map.of(), false, typing(lines)), ENVIRONMENT);
    }

    private Path file() {
        return folder.resolve("tidewatch.yaml");
    }

    private Questions.Respondent typing(String... lines) {
        var left = new ArrayDeque<>(List.of(lines));
        return new Questions.Respondent() {
            @Override
            public @Nullable String answer(String prompt, boolean secret) {
                return left.poll();
            }

            @Override
            public void tell(String line) {
                told.add(line);
            }
        };
    }
}
