package org.tidewatch.ingest.bluesky;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.tidewatch.core.post.Masks;
import org.tidewatch.ingest.LinkCard;
import org.tidewatch.ingest.connect.Payloads;
import org.tidewatch.ingest.connect.Unreadable;

/** Masks the mentions and links that a post marks, whose text need not look like either. */
final class Facets {
    private record Range(int start, int end, String mask) {}

    private Facets() {}

    static String mask(String text, JsonNode facets) throws Unreadable {
        if (facets.isEmpty()) {
            return text;
        }
        byte[] bytes = text.getBytes(UTF_8);
        var masked = new StringBuilder();
        int done = 0;
        for (Range range : rangesOf(facets, bytes.length)) {
            if (range.start() >= done) {
                masked.append(new String(bytes, done, range.start() - done, UTF_8))
                        .append(range.mask());
                // Without a space, later masking would take the words that follow for part of the link.
                if (range.end() < bytes.length && !Character.isWhitespace(bytes[range.end()])) {
                    masked.append(' ');
                }
            }
            done = Math.max(done, range.end());
        }
        return Payloads.postText(masked.append(new String(bytes, done, bytes.length - done, UTF_8))
                .toString());
    }

    /** The text shows a link shortened, and a link card not at all. */
    static List<String> linksOf(JsonNode record) {
        var links = new ArrayList<>(record.path("facets").findValuesAsText("uri"));
        record.path("embed")
                .findValues("external")
                .forEach(card -> links.add(card.path("uri").asText()));
        return links;
    }

    /** Also that of a post which quotes another. */
    static LinkCard cardOf(JsonNode record) {
        JsonNode card = record.path("embed").findPath("external");
        return new LinkCard(card.path("uri").asText(""), card.path("title").asText(""));
    }

    /** Clients write the offsets, so they may overlap or lie outside the text. */
    private static List<Range> rangesOf(JsonNode facets, int length) {
        var ranges = new ArrayList<Range>();
        for (JsonNode facet : facets) {
            List<String> types = facet.path("features").findValuesAsText("$type");
            boolean mention = types.contains("app.bsky.richtext.facet#mention");
            int start = Math.max(0, facet.path("index").path("byteStart").asInt());
            int end = Math.min(length, facet.path("index").path("byteEnd").asInt());
            if (start < end && (mention || types.contains("app.bsky.richtext.facet#link"))) {
                ranges.add(new Range(start, end, mention ? Masks.MENTION : Masks.LINK));
            }
        }
        ranges.sort(Comparator.comparingInt(Range::start));
        return ranges;
    }
}
