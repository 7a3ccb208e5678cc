package org.tidewatch.sink.delivery;

import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Json;
import org.tidewatch.core.delivery.Notice;

/** A notice as each channel wants it. Its text only ever goes where no markup is read. */
record Forms(@Nullable URI dashboard) {
    String webhook(Notice notice) {
        var data = new LinkedHashMap<>(notice.data());
        data.put("title", notice.title());
        data.put("text", String.join("\n", notice.lines()));
        linkOf(notice).ifPresent(link -> data.put("url", link));
        return json(Map.of("type", notice.type(), "timestamp", notice.timestamp(), "data", data));
    }

    String slack(Notice notice) {
        var blocks = new ArrayList<Object>();
        blocks.add(Map.of("type", "header", "text", plain(notice.title())));
        notice.lines().forEach(line -> blocks.add(Map.of("type", "section", "text", plain(line))));
        linkOf(notice)
                .map(link -> Map.of("type", "mrkdwn", "text", "<" + escaped(link) + "|Open in Tidewatch>"))
                .ifPresent(link -> blocks.add(Map.of("type", "section", "text", link)));
        // With blocks, the text is what a notification shows.
        return json(Map.of("text", escaped(notice.title()), "unfurl_links", false, "blocks", blocks));
    }

    String teams(Notice notice) {
        var body = new ArrayList<>(List.of(textRun(notice.title(), "Bolder")));
        notice.lines().forEach(line -> body.add(textRun(line, "Default")));
        var actions = linkOf(notice).stream()
                .map(link -> Map.of("type", "Action.OpenUrl", "title", "Open in Tidewatch", "url", link))
                .toList();
        var card = Map.of("type", "AdaptiveCard", "version", "1.2", "body", body, "actions", actions);
        return json(Map.of(
                "type",
                "message",
                "attachments",
                List.of(Map.of("contentType", "application/vnd.microsoft.card.adaptive", "content", card))));
    }

    String mail(Notice notice) {
        return notice.title() + "\n\n" + String.join("\n", notice.lines())
                + linkOf(notice).map(link -> "\n\n" + link).orElse("") + "\n";
    }

    private Optional<String> linkOf(Notice notice) {
        return Optional.ofNullable(dashboard).map(base -> base.toString().replaceFirst("/*$", "/") + notice.page());
    }

    private static Map<String, Object> plain(String text) {
        // Mentions are not read in plain text, but Slack does not promise that of every client.
        return Map.of("type", "plain_text", "text", text.replace('<', '‹').replace('>', '›'), "emoji", false);
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    /** Unlike a TextBlock, a TextRun is not read as Markdown. */
    private static Map<String, Object> textRun(String text, String weight) {
        return Map.of(
                "type", "RichTextBlock", "inlines", List.of(Map.of("type", "TextRun", "text", text, "weight", weight)));
    }

    private static String json(Map<String, Object> message) {
        return Json.text(new TreeMap<>(message));
    }
}
