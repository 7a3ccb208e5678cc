package org.tidewatch.ingest.mastodon;

import com.fasterxml.jackson.databind.JsonNode;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.post.Masks;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.LinkCard;
import org.tidewatch.ingest.Ties;
import org.tidewatch.ingest.connect.Payloads;
import org.tidewatch.ingest.connect.Unreadable;

/** Decodes Mastodon's statuses. */
public final class Statuses {
    /** Every key that is read here. */
    public static final Set<String> KEYS = Set.of("""
            uri url account content spoiler_text reblog visibility created_at edited_at language card title""".split("\\s+"));

    private static final Set<String> NOT_PUBLIC = Set.of("""
            unlisted private direct limited local list mutual mutualsonly personal login publicunlisted home followers
            specified""".split("\\s+"));

    private Statuses() {}

    public static boolean recognises(JsonNode json) {
        return json.path("account").isObject() && json.has("uri") && json.has("content");
    }

    /** The alias is the name by which a deletion will refer to the status. */
    public static Item decode(JsonNode status, @Nullable String alias) throws Unreadable {
        boolean boost = status.hasNonNull("reblog");
        JsonNode shown = boost ? status.path("reblog") : status;
        if (!isPublic(status) || !isPublic(shown)) {
            return new Item.Filtered();
        }
        String uri = Payloads.id(status, "uri");
        JsonNode account = status.path("account");
        var links = new ArrayList<String>();
        String text = textOf(shown.path("spoiler_text").asText(""), Payloads.string(shown, "content"), links::add);
        return new Item.RawPost(
                        uri,
                        uri,
                        status.hasNonNull("edited_at")
                                ? Payloads.time(status, "edited_at").toEpochMilli()
                                : 0,
                        Payloads.id(account, account.hasNonNull("uri") ? "uri" : "url"),
                        Payloads.time(status, "created_at"),
                        Payloads.postText(text),
                        shown.path("language").textValue(),
                        boost,
                        null,
                        alias,
                        null,
                        links,
                        Ties.NONE)
                .with(new LinkCard(
                        shown.at("/card/url").asText(""),
                        shown.at("/card/title").asText("")));
    }

    private static boolean isPublic(JsonNode status) throws Unreadable {
        return isPublic(Payloads.string(status, "visibility"));
    }

    public static boolean isPublic(String visibility) {
        return visibility.equals("public") || lettersOf(visibility).equals("public");
    }

    /** Whether this is a visibility that Mastodon or a server like it has. */
    public static boolean isVisibility(String visibility) {
        return isPublic(visibility) || NOT_PUBLIC.contains(lettersOf(visibility));
    }

    private static String lettersOf(String visibility) {
        return Normalizer.normalize(visibility, Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}]", "");
    }

    /** A content warning is the author's own words, and often names the subject. */
    public static String textOf(String warning, String html) {
        return textOf(warning, html, link -> {});
    }

    static String textOf(String warning, String html, Consumer<String> links) {
        return (warning + "\n\n" + textOf(html, links)).strip();
    }

    private static String textOf(String html, Consumer<String> links) {
        Element body = Jsoup.parseBodyFragment(html).body();
        // The server adds this link to a quoted post.
        body.select(".quote-inline").remove();
        for (Element link : body.select("a")) {
            String label = link.text();
            if (!label.startsWith("#") && !link.hasClass("hashtag")) {
                boolean mention = label.startsWith("@") || link.hasClass("mention");
                if (!mention) {
                    links.accept(link.attr("href"));
                }
                link.replaceWith(new TextNode((mention ? Masks.MENTION : Masks.LINK) + " "));
            }
        }
        body.select("p, li, blockquote, pre, div, h1, h2, h3, h4, h5, h6").forEach(block -> block.appendText("\n"));
        return body.wholeText().replaceAll(" {2,}+", " ").replace(" \n", "\n").strip();
    }
}
