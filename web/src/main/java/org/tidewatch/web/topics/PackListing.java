package org.tidewatch.web.topics;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.util.Arrays;
import java.util.List;
import org.tidewatch.core.topic.TopicPack;
import org.tidewatch.web.http.Parameters;

/** {@code GET /topics/packs}: the newest edition of each pack, with its words. */
final class PackListing implements Handler {
    record Pack(String name, String description, String query, String text) {}

    record Response(String caveat, List<String> languages, List<Pack> packs) {}

    @Override
    public void handle(Context context) {
        List<String> languages = new Parameters(context, "languages")
                .single("languages")
                .map(list -> List.of(list.split(",")))
                .orElse(List.of());
        if (!TopicPack.LANGUAGES.containsAll(languages)) {
            throw new BadRequestResponse("'languages' takes some of " + String.join(",", TopicPack.LANGUAGES) + ".");
        }
        context.json(new Response(
                TopicPack.CAVEAT,
                TopicPack.LANGUAGES,
                Arrays.stream(TopicPack.Subject.values())
                        .map(subject -> subject.newest().in(languages))
                        .map(pack ->
                                new Pack(pack.subject().id(), pack.subject().description(), pack.query(), pack.text()))
                        .toList()));
    }
}
