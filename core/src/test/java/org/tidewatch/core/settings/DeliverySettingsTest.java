package org.tidewatch.core.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.core.alert.EpisodeKind;
import org.tidewatch.core.alert.Severity;
import org.tidewatch.core.delivery.Address.Email;
import org.tidewatch.core.delivery.DeliverySettings;
import org.tidewatch.core.delivery.Recipient;
import org.tidewatch.core.delivery.Timing;

class DeliverySettingsTest extends SettingsFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}               | topics: heat            | general
            {home: AT}       | topics: heat            | general AT
            {home: AT}       | places: general         | general
            {enabled: false} | places: general         | general
            {}               | places: [General, at-7] | general AT-7
            {home: AT}       | places: all             | ''
            """)
    void episodesAbroadGoOnlyToThoseWhoAsk(String places, String keys, String followed) throws IOException {
        DeliverySettings delivery = load("""
                places: %s
                delivery:
                  recipients:
                    slack: {url: {env: SLACK_URL}, %s}
                """.formatted(places, keys)).delivery();

        assertThat(String.join(" ", delivery.recipients().get(0).places())).isEqualTo(followed);
    }

    @Test
    void aRecipientGetsEverythingUnlessItSaysOtherwiseAndShowsNoSecret() throws IOException {
        DeliverySettings delivery = load("""
                delivery:
                  recipients:
                    slack: {url: {env: SLACK_URL}, kinds: Episodes, topics: heat, places: [at-7, NO], signals: [sentiment, posts]}
                    hook: {type: webhook, url: 'https://example.org/?key=hunter2', secret: {env: WEBHOOK_SECRET}}
                    email: {server: smtp.example.org, user: u, password: {env: TOKEN}, from: a@example.org, to: b@example.org}
                """).delivery();

        assertThat(delivery.recipients().get(0).kinds()).containsExactly("episodes");
        assertThat(delivery.recipients().get(0).signals())
                .containsExactly("posts", "sentiment.negative", "sentiment.neutral", "sentiment.positive");
        assertThat(delivery.recipients().get(0).places()).containsExactly("AT-7", "NO");
        var email = new Email(
                "smtp.example.org",
                587,
                Email.Security.STARTTLS,
                new Email.Login("u", new Secret(TOKEN)),
                "a@example.org",
                List.of("b@example.org"));
        assertThat(delivery.recipients().get(2))
                .isEqualTo(new Recipient(
                        "email", email, Recipient.KINDS, List.of(), List.of(), List.of(Recipient.GENERAL)));
        assertThat(delivery.recipients().get(1).timing()).isEqualTo(new Timing(null, List.of("all"), false));
        assertThat(delivery.toString()).doesNotContain("hunter2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            slack: {url: https://example.org/hunter2}                                | does not belong in this file
            slack: {url: {env: SPACED}}                                              | is not an address
            slack: {url: {env: SLACK_URL}, places: [Tyrol]}                          | such as AT or AT-7
            slack: {url: {env: SLACK_URL}, at_once: high}                            | needs a digest
            slack: {url: {env: SLACK_URL}, digest: 24:00}                            | not a time
            slack: {url: {env: SLACK_URL}, digest: 8, at_once: []}                   | write 'none'
            slack: {url: {env: SLACK_URL}, digest: 8, at_once: death distress}       | one of each
            teams: {}                                                                | url: is missing
            team: {url: {env: SLACK_URL}}                                            | type: is missing
            slack: {url: {env: SLACK_URL}, signals: [suicde]}                        | did you mean 'suicide'
            webhook: {url: http://example.org/hunter2, secret: {env: WEBHOOK_SECRET}} | plain http
            webhook: {url: https://example.org, secret: {env: SHORT}}                | at least 24 bytes
            email: {server: s, from: a@b.org, to: 'a@b.org, c@d.org'}                | list several as
            email: {server: 's:25', from: a@b.org, to: a@b.org}                      | goes under 'port'
            email: {server: s, from: a@b.org, to: []}                                | to: is missing
            email: {server: s, from: a@b.org, to: a@b.org, user: u}                  | password: is missing
            email: {server: s, from: a@b.org, to: a@b.org, user: u, password: {env: TOKEN}, security: none} | expose the password
            """)
    void aFaultIsNamedWithItsLineAndNoSecret(String recipient, String cause) {
        assertThat(refusalOf("delivery:\n  recipients:\n    " + recipient))
                .startsWith("t.yaml:3: delivery.recipients.")
                .contains(cause)
                .doesNotContain("hunter2");
    }

    @Test
    void aRuleIsAKindALeastSeverityOrBoth() throws IOException {
        Timing timing = load("""
                delivery:
                  recipients:
                    slack: {url: {env: SLACK_URL}, digest: 7:30, at_once: [Distress, high, death medium]}
                """).delivery().recipients().get(0).timing();

        assertThat(timing.digest()).isEqualTo("07:30");
        assertThat(Severity.values())
                .filteredOn(level -> timing.sendsAtOnce(EpisodeKind.DISTRESS, level))
                .hasSize(3);
        assertThat(Severity.values())
                .filteredOn(level -> timing.sendsAtOnce(EpisodeKind.DEATH, level))
                .containsExactly(Severity.MEDIUM, Severity.HIGH);
        assertThat(Severity.values())
                .filteredOn(level -> timing.sendsAtOnce(EpisodeKind.UNCLEAR, level))
                .containsExactly(Severity.HIGH);
    }

    @ParameterizedTest
    @CsvSource({"2021-03-28, 03:30+02:00", "2021-10-31, 02:30+02:00"})
    void aDigestsTimeComesOnceOnADayThatSkipsOrRepeatsIt(LocalDate date, String comes) {
        var timing = new Timing("02:30", List.of("none"), true);
        ZonedDateTime start = date.atStartOfDay(ZoneId.of("Europe/Vienna"));

        for (ZonedDateTime now = start; now.isBefore(start.plusDays(1)); now = now.plusMinutes(10)) {
            boolean early = now.toOffsetDateTime().isBefore(OffsetDateTime.parse(date + "T" + comes));
            assertThat(timing.lastDigestDay(now)).as("%s", now).isEqualTo(early ? date.minusDays(1) : date);
        }
    }

    @Test
    void theDashboardsLinkMayNotCarryItsToken() {
        assertThat(refusalOf("delivery: {dashboard: 'http://localhost:8080/?token=hunter2'}"))
                .contains("a token must not be sent")
                .doesNotContain("hunter2");
    }
}
