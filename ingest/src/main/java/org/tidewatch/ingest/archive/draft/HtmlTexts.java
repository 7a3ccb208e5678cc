package org.tidewatch.ingest.archive.draft;

import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;

/** Texts that were exported as HTML. */
final class HtmlTexts {
    /** Markup that a person does not type: a link, a line break that touches a word, or paragraphs around everything. */
    private static final Pattern SURE = Pattern.compile(
            "<a[\\s\\h][^<>]{0,300}href=[\"']https?://|[^\\s\"'`]<br\\h?/?>|<br\\h?/?>[\\p{L}\\p{N}<]|^<p>(?s:.*)</p>$");

    /** A tool that writes HTML may write plain text in other rows, where "<" is only a character. */
    private static final Pattern LIKELY = Pattern.compile("<br\\h?/?>|</(?:a|b|i|s|p|del|em|strong|span)>");

    private static final char NO_BREAK_SPACE = '\u00A0';

    private HtmlTexts() {}

    static boolean isHtml(String text, boolean toolWritesHtml) {
        return text.indexOf('<') >= 0
                && (toolWritesHtml ? LIKELY : SURE).matcher(text).find();
    }

    static String textOf(String html) {
        Element body =
                Jsoup.parseBodyFragment(html.replace(NO_BREAK_SPACE, ' ')).body();
        body.select("p, li, blockquote, div").forEach(block -> block.appendText("\n"));
        return body.wholeText().replace(NO_BREAK_SPACE, ' ').strip();
    }
}
