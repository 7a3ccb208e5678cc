package org.tidewatch.app.cli.setup;

import java.util.HashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** Each option answers one question of {@code init} beforehand. */
final class AnswerOptions {
    private final Map<String, String> answers = new HashMap<>();

    Map<String, String> byName() {
        return answers;
    }

    @Option(names = "--country", paramLabel = "CODE", description = "Such as AT or Austria. Default: none.")
    void country(String answer) {
        answers.put("country", answer);
    }

    @Option(names = "--zone", paramLabel = "ZONE", description = "The IANA zone of days. Default: the country's.")
    void zone(String answer) {
        answers.put("zone", answer);
    }

    @Option(
            names = "--languages",
            paramLabel = "LIST",
            description = "Such as de,en. The packs get their words. Default: the country's.")
    void languages(String answer) {
        answers.put("languages", answer);
    }

    @Option(
            names = "--packs",
            paramLabel = "LIST",
            description = "Model-written topics: suicide, self-harm, overdose, heat, or none. Default: all.")
    void packs(String answer) {
        answers.put("packs", answer);
    }

    @Option(
            names = "--sources",
            paramLabel = "LIST",
            description = "Of bluesky, mastodon, x, push and kafka. Default: those with an option below, or bluesky.")
    void sources(String answer) {
        answers.put("sources", answer);
    }

    @Option(
            names = "--history",
            paramLabel = "PATH",
            description = "An archive or a recording of the first source, to seed its series.")
    void history(String answer) {
        answers.put("history", answer);
    }

    @Option(
            names = "--mastodon-server",
            paramLabel = "URL",
            description = "Its token is asked for, or read from MASTODON_TOKEN.")
    void mastodonServer(String answer) {
        answers.put("mastodon-server", answer);
    }

    @Option(names = "--push-port", paramLabel = "PORT", description = "Where pushed posts arrive. Default: 8481.")
    void pushPort(String answer) {
        answers.put("push-port", answer);
    }

    @Option(names = "--kafka-servers", paramLabel = "LIST", description = "Brokers, as host:port.")
    void kafkaServers(String answer) {
        answers.put("kafka-servers", answer);
    }

    @Option(names = "--kafka-topic", paramLabel = "NAME", description = "The Kafka topic with the posts.")
    void kafkaTopic(String answer) {
        answers.put("kafka-topic", answer);
    }

    @Option(
            names = "--recipients",
            paramLabel = "LIST",
            description = "Of webhook, slack, teams and email. Default: those with an option below, or none.")
    void recipients(String answer) {
        answers.put("recipients", answer);
    }

    @Option(
            names = "--digest",
            paramLabel = "TIME",
            description = "When the daily digest is sent, or none. Default: 08:00, and none for a webhook.")
    void digest(String answer) {
        answers.put("digest", answer);
    }

    @Option(
            names = "--at-once",
            paramLabel = "LIST",
            description = "The kinds and least severities that do not wait for the digest. Default: distress, medium.")
    void atOnce(String answer) {
        answers.put("at-once", answer);
    }

    @Option(names = "--webhook-url", paramLabel = "URL", description = "Where a webhook's messages are posted.")
    void webhookUrl(String answer) {
        answers.put("webhook-url", answer);
    }

    @Option(names = "--email-server", paramLabel = "HOST[:PORT]", description = "The mail server. Default port: 587.")
    void emailServer(String answer) {
        answers.put("email-server", answer);
    }

    @Option(names = "--email-from", paramLabel = "ADDRESS", description = "The sender.")
    void emailFrom(String answer) {
        answers.put("email-from", answer);
    }

    @Option(names = "--email-to", paramLabel = "LIST", description = "The addresses that are told.")
    void emailTo(String answer) {
        answers.put("email-to", answer);
    }

    @Option(
            names = "--email-user",
            paramLabel = "NAME",
            description = "Its password is asked for, or read from SMTP_PASSWORD.")
    void emailUser(String answer) {
        answers.put("email-user", answer);
    }

    @Option(names = "--send-test", description = "Sends each recipient a test message.")
    void sendTest(boolean answer) {
        answers.put("send-test", String.valueOf(answer));
    }

    @Option(names = "--force", description = "Replaces a settings file that exists.")
    void force(boolean answer) {
        answers.put("force", String.valueOf(answer));
    }
}
