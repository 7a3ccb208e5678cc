package org.tidewatch.core.settings;

import static org.tidewatch.core.settings.YamlText.value;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.delivery.Timing;

/** Asks what one source or one recipient needs, and writes its entry. */
record ConnectionQuestions(Questions questions, SettingsDraft draft) {
    /** Only the history of the first source can be given beforehand. */
    void source(String type, boolean first) {
        draft.add("  %s:", type);
        switch (type) {
            case "mastodon" -> {
                var server = questions.ask("mastodon-server", "Mastodon server", null, Addresses::api);
                draft.add("    server: %s", value(server.toString()));
                draft.add("    token: %s", token("mastodon-token", "Mastodon token", "MASTODON_TOKEN"));
            }
            case "x" -> {
                questions.tell("X charges for each post. Tidewatch stops at the monthly_posts in the file.");
                draft.add("    token: %s", token("x-token", "X's bearer token", "X_BEARER_TOKEN"));
                draft.add("    monthly_posts: %s", SourceReader.USUAL_MONTHLY_POSTS);
            }
            case "push" -> {
                draft.add(
                        "    port: %s",
                        questions.ask("push-port", "Port for pushed posts", "8481", ConnectionQuestions::port));
                draft.add("    token: %s", draft.generated("push-token", ""));
                questions.tell("Your sender will find its token in " + draft.pathOf("push-token") + ".");
            }
            case "kafka" -> {
                draft.add(
                        "    servers: %s",
                        value(questions.ask(
                                "kafka-servers", "Kafka brokers, as host:port", null, Addresses::brokersIn)));
                draft.add(
                        "    topic: %s",
                        value(questions.ask("kafka-topic", "Kafka topic", null, SourceReader::kafkaTopic)));
            }
            default -> {}
        }
        Optional<Path> history = questions.ask(
                first ? "history" : null,
                "An archive or a recording of " + type + ", to start with its history",
                Questions.NONE,
                ConnectionQuestions::existing);
        draft.add("    # Archives or recordings of this source, from which its series and baselines are seeded.");
        history.ifPresentOrElse(
                path -> draft.add("    history: %s", YamlText.list(List.of(path.toString()))),
                () -> draft.add("    # history: [archive]"));
    }

    /** The answers on timing are for those who read their messages. They are a webhook's only if it is the sole recipient. */
    void recipients(List<String> types) {
        boolean onlyWebhook = types.equals(List.of("webhook"));
        Optional<String> digest = questions.ask(
                "digest", "Time of a daily digest, or none", onlyWebhook ? Questions.NONE : "08:00", Timing::digestIn);
        List<String> atOnce = digest.isEmpty()
                ? List.of()
                : questions.ask(
                        "at-once",
                        "Kinds and least severities that come at once, and do not wait for it",
                        String.join(", ", Timing.USUALLY_AT_ONCE),
                        text -> Stream.of(text.split("[,;]", -1))
                                .map(Timing::ruleIn)
                                .distinct()
                                .toList());
        for (String type : types) {
            recipient(type);
            if (digest.isPresent() && (onlyWebhook || !type.equals("webhook"))) {
                draft.add(
                        "      # These kinds, and these severities or higher, come at once. The rest waits for the digest.");
                draft.add("      at_once: %s\n      digest: %s", YamlText.list(atOnce), value(digest.get()));
            } else if (type.equals("webhook")) {
                draft.add("      # It also hears when an episode turns out more serious, or is traced to a place.");
                draft.add("      revisions: true");
            }
        }
    }

    private void recipient(String type) {
        draft.add("    %s:", type);
        switch (type) {
            case "slack" ->
                draft.add(
                        "      url: %s", secret("slack-url", "Slack's webhook address", "SLACK_URL", Addresses::hook));
            case "teams" ->
                draft.add(
                        "      url: %s", secret("teams-url", "Teams' workflow address", "TEAMS_URL", Addresses::hook));
            case "webhook" -> {
                // Many services put a key in the address.
                var url = new Secret(questions
                        .ask("webhook-url", "Webhook address", null, Addresses::hook)
                        .toString());
                draft.add("      url: %s", draft.reference("webhook-url", url, "WEBHOOK_URL"));
                draft.add("      secret: %s", draft.generated("webhook-key", "whsec_"));
                questions.tell("The key that signs its messages will be in " + draft.pathOf("webhook-key") + ".");
            }
            default -> email();
        }
    }

    private record MailServer(String host, int port) {
        static MailServer in(String answer) {
            int colon = answer.lastIndexOf(':');
            String host = DeliveryReader.host(colon < 0 ? answer : answer.substring(0, colon));
            return new MailServer(host, colon < 0 ? 587 : ConnectionQuestions.port(answer.substring(colon + 1)));
        }

        String security() {
            return port == 465 ? "tls" : Addresses.isLoopback(host) ? "none" : "starttls";
        }
    }

    private void email() {
        MailServer server = questions.ask("email-server", "Mail server, as host or host:port", null, MailServer::in);
        draft.add("      server: %s\n      port: %s", value(server.host()), server.port());
        draft.add("      security: %s", server.security());
        draft.add(
                "      from: %s",
                value(questions.ask("email-from", "Sender's address", null, DeliveryReader::mailbox)));
        draft.add(
                "      to: %s",
                YamlText.list(questions.ask("email-to", "Recipients' addresses", null, text -> {
                    List<String> addresses = Questions.listIn(text);
                    if (addresses.isEmpty()) {
                        throw new TidewatchException("name at least one address");
                    }
                    return addresses.stream().map(DeliveryReader::mailbox).toList();
                })));
        String user = questions.ask("email-user", "User name at the mail server", Questions.NONE, text -> text);
        if (!user.isEmpty() && !user.equalsIgnoreCase(Questions.NONE)) {
            draft.add("      user: %s", value(user));
            draft.add("      password: %s", secret("smtp-password", "Its password", "SMTP_PASSWORD", text -> {}));
        }
    }

    private String token(String name, String question, String variable) {
        return secret(
                name,
                question,
                variable,
                text -> Secrets.problemWithToken(text).ifPresent(problem -> {
                    throw new TidewatchException("it " + problem);
                }));
    }

    private String secret(String name, String question, String variable, Consumer<String> check) {
        return questions.askSecret(question + ", or nothing to read " + variable, typed -> {
            String secret = typed.isEmpty() ? draft.variable(variable) : typed;
            if (secret.isEmpty()) {
                throw new TidewatchException("the environment variable " + variable + " is not set, or is empty");
            }
            check.accept(secret);
            return draft.reference(name, new Secret(typed), variable);
        });
    }

    private static int port(String text) {
        int port = text.matches("\\d{1,5}") ? Integer.parseInt(text) : 0;
        if (port < 1 || port > Addresses.LAST_PORT) {
            throw new TidewatchException("a port is a number from 1 to " + Addresses.LAST_PORT);
        }
        return port;
    }

    /** A terminal puts quotation marks around a file that is dropped on it. */
    private static Optional<Path> existing(String answer) {
        if (answer.isEmpty() || answer.equalsIgnoreCase(Questions.NONE)) {
            return Optional.empty();
        }
        String typed = answer.replaceFirst("^(['\"])(.*)\\1$", "$2");
        Path path = Value.pathIn(Path.of("").toAbsolutePath(), typed);
        if (!Files.isReadable(path)) {
            throw new TidewatchException(path + " does not exist, or cannot be read");
        }
        return Optional.of(path);
    }
}
