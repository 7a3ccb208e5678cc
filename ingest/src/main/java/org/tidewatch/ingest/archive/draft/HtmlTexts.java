package org.tidewatch.ingest.archive.draft;

import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;

/** Texts that were exported as HTML. */
final class HtmlTexts {
    /** Markup that a person does not type: a link, a line break that touches a word, or paragraphs around everything. */
    private static final Pattern SURE = Pattern.compile(
            "<a\\s[^<>]{0,300}href=[\"']https?://|[^\\s\"'`]<br ?/?>|<br ?/?>[\\p{L}\\p{N}<]|^<p>(?s:.*)</p>$");

    /** A tool that writes HTML may write plain text in other rows, where "<" is only a character. */
    private static final Pattern LIKELY = Pattern.compile("<br ?/?>|</(?:a|b|i|s|p|del|em|strong|span)>");

    private HtmlTexts() {}

    static boolean isHtml(String text, boolean toolWritesHtml) {
        return text.indexOf('<') >= 0
                && (toolWritesHtml ? LIKELY : SURE).matcher(text).find();
    }

    static String textOf(String html) {
        Element body = Jsoup.parseBodyFragment(html).body();
        body.select("p, li, blockquote, div").forEach(block -> block.appendText("\n"));
        return body.wholeText().strip();
    }
}
