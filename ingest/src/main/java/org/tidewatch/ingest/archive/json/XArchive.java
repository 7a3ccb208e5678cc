package org.tidewatch.ingest.archive.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.post.PlainText;
import org.tidewatch.core.topic.Words;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.archive.content.Content;
import org.tidewatch.ingest.archive.content.DecodedText;
import org.tidewatch.ingest.archive.content.Neighbours;

/** What X's archive of an account keeps apart from its tweets: their author, and the whole texts of the long ones. */
final class XArchive implements JsonValues.Receiver {
    private static final Set<String> KEYS = Set.of("account", "accountId", "noteTweet", "noteTweetId", "core", "text");

    /** X cuts a long post at about 280 characters, or half as many Chinese or Japanese ones. */
    private static final int SHORTEST_CUT = 100;

    private record Note(long id, String text) {}

    private final NavigableMap<String, List<Note>> notesByLetters = new TreeMap<>();
    private @Nullable String account;

    XArchive(Neighbours neighbours, Consumer<Item> rejects) {
        read("account.js", neighbours, rejects);
        read("note-tweet.js", neighbours, rejects);
    }

    /** Gives a tweet its author, and its whole text if it was cut. */
    void complete(ObjectNode tweet) {
        if (account != null && !tweet.has("user")) {
            tweet.putObject("user").put("id_str", account);
        }
        noteOf(tweet).ifPresent(note -> tweet.put("full_text", note.text()));
    }

    /** A note does not name its tweet. It begins with the same words, and has an id from the same moment. */
    private Optional<Note> noteOf(JsonNode tweet) {
        String text = tweet.path("full_text").asText();
        String start = text.length() < SHORTEST_CUT || !text.contains("…") ? "" : lettersOf(text);
        if (start.isEmpty()) {
            return Optional.empty();
        }
        long id = tweet.path("id_str").asLong();
        return notesByLetters.subMap(start, start + Character.MAX_VALUE).values().stream()
                .flatMap(List::stream)
                .min(Comparator.comparingLong(note -> Math.abs(note.id() - id)));
    }

    /** Leaves out mentions and links, which only the tweet has at its start and end. */
    private static String lettersOf(String text) {
        return String.join("", Words.of(PlainText.of(text)));
    }

    private void read(String name, Neighbours neighbours, Consumer<Item> rejects) {
        try (Content file = neighbours.open(name)) {
            if (file != null) {
                new JsonValues(new DecodedText(file, UTF_8), this, rejects).readDocuments();
            }
        } catch (IOException e) {
            rejects.accept(Content.damage(name, 1, e));
        }
    }

    @Override
    public boolean wants(String key) {
        return KEYS.contains(key);
    }

    @Override
    public void value(JsonNode value, long line) {
        account = value.at("/account/accountId").asText(account);
        String text = value.at("/noteTweet/core/text").textValue();
        if (text != null) {
            notesByLetters
                    .computeIfAbsent(lettersOf(text), unused -> new ArrayList<>())
                    .add(new Note(value.at("/noteTweet/noteTweetId").asLong(), text));
        }
    }

    @Override
    public boolean isLongList(JsonNode before, String key) {
        return false;
    }

    @Override
    public void element(JsonNode element, JsonNode page, long line) {
        value(element, line);
    }
}
