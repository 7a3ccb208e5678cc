package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.javalin.Javalin;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.delivery.Address;
import org.tidewatch.core.delivery.Notice;
import org.tidewatch.core.delivery.Notices;
import org.tidewatch.core.settings.Secret;
import org.tidewatch.sink.delivery.Attempt;
import org.tidewatch.sink.delivery.Channel;

/**
 * Checks what the channels send against the schemas that Slack and Microsoft publish as TypeScript types. The compiler
 * refuses an unknown or a missing field, and a wrong value. It needs {@code npm ci} in this module.
 */
class ChatPayloadsIT {
    private static final String AWKWARD = "<!channel> *a* & \"b\" \\ 😀 ".repeat(40);
    private static final List<Notice> NOTICES = List.of(
            Notices.test(Instant.EPOCH),
            new Notice(
                    "a",
                    "episode.opened",
                    "",
                    AWKWARD,
                    Collections.nCopies(12, AWKWARD),
                    "?page=alerts&dataset=live",
                    Map.of()));

    private static final String SLACK = """
            import type { IncomingWebhookSendArguments } from "@slack/webhook";
            import type { KnownBlock } from "@slack/types";
            type Message = Omit<IncomingWebhookSendArguments, "blocks"> & { blocks: KnownBlock[] };
            """;
    private static final String TEAMS = """
            import type { IAdaptiveCard } from "@microsoft/teams.cards";
            type Message = {
              type: "message";
              attachments: { contentType: "application/vnd.microsoft.card.adaptive"; content: IAdaptiveCard }[];
            };
            """;

    @Test
    void slacksMessagesFitItsSchemaAndItsLimits() throws Exception {
        List<String> sent = sentTo(Address.Slack::new);

        assertFits(SLACK, sent, "plain_text");
        for (String message : sent) {
            JsonNode blocks = new ObjectMapper().readTree(message).get("blocks");
            assertThat(blocks)
                    .hasSizeBetween(1, 50)
                    .allSatisfy(block -> assertThat(block.at("/text/text").asText())
                            .hasSizeBetween(1, block.get("type").asText().equals("header") ? 150 : 3000));
        }
    }

    @Test
    void teamsCardsFitItsSchema() throws Exception {
        assertFits(TEAMS, sentTo(Address.Teams::new), "Bolder");
    }

    /** A copy in which one value is misspelt must fail, which shows that the types were found and reach that deep. */
    private static void assertFits(String types, List<String> messages, String value) throws Exception {
        String source = types + "export const messages: Message[] = " + messages + ";";
        assertThat(complaintsAbout(source)).isEmpty();
        assertThat(complaintsAbout(source.replace(value, "misspelt"))).contains("misspelt");
    }

    private static String complaintsAbout(String source) throws Exception {
        Path file = Files.writeString(Path.of("target", "payloads.mts"), source);
        return Program.complaintsOf(
                "tsc",
                "node_modules/.bin/tsc",
                "--noEmit",
                "--strict",
                "--skipLibCheck",
                "--module",
                "nodenext",
                file.toString());
    }

    /** Each notice with a link to the dashboard, and without. */
    private static List<String> sentTo(Function<Secret, Address> kind) throws InterruptedException {
        var received = new CopyOnWriteArrayList<String>();
        Javalin inbox = Javalin.start(config -> {
            config.jetty.host = "127.0.0.1";
            config.jetty.port = 0;
            config.routes.post("/", context -> received.add(context.body()));
        });
        try {
            Address address = kind.apply(new Secret("http://127.0.0.1:" + inbox.port() + "/"));
            for (Channel channel :
                    List.of(Channel.to(address, URI.create("https://watch.example.org")), Channel.to(address, null))) {
                for (Notice notice : NOTICES) {
                    assertThat(channel.send(notice).result()).isEqualTo(Attempt.Result.DELIVERED);
                }
            }
        } finally {
            inbox.stop();
        }
        return received;
    }
}
