package org.tidewatch.core.delivery;

import java.util.List;
import java.util.Map;

/**
 * A message, before any channel has given it a form. It holds figures and the team's own names, and nothing from a post
 * but the words that name a theme in a digest.
 *
 * @param id the same at every attempt and for every recipient
 * @param type such as {@code episode.opened}
 * @param timestamp when it arose, in ISO 8601
 * @param title one line of plain text, like each of {@code lines}
 * @param page what follows the dashboard's address in a link to the matter
 * @param data the same facts for programs
 */
public record Notice(
        String id,
        String type,
        String timestamp,
        String title,
        List<String> lines,
        String page,
        Map<String, Object> data) {
    /** Within Slack's limit for a header. */
    private static final int LONGEST_TITLE = 150;

    private static final int LONGEST_LINE = 400;

    public Notice {
        title = oneLine(title, LONGEST_TITLE);
        lines = lines.stream().map(line -> oneLine(line, LONGEST_LINE)).toList();
    }

    /** Also drops the marks that reverse the direction of what follows them. */
    private static String oneLine(String text, int longest) {
        String line = text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]+", " ");
        return line.length() <= longest ? line : line.substring(0, longest - 1).replaceFirst("\\p{Cs}$", "") + "…";
    }
}
