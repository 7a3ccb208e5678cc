package org.tidewatch.ingest.archive.draft;

import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A whole object in one cell, such as an account, as Python or JSON prints it. */
public final class PrintedObjects {
    /** What identifies an account, best first. */
    public static final List<String> ACCOUNT_KEYS =
            List.of("id_str", "id", "did", "username", "screen_name", "handle", "name");

    private static final String QUOTED = "'(?:[^'\\\\]++|\\\\.)*+'?|\"(?:[^\"\\\\]++|\\\\.)*+\"?";
    private static final Pattern PART =
            Pattern.compile("[{}]|(?<key>" + QUOTED + ")(?:\\s*+:\\s*+(?<value>" + QUOTED + "|\\d++))?");

    private PrintedObjects() {}

    static boolean recognises(String cell) {
        return cell.indexOf('{') >= 0 && (cell.contains("':") || cell.contains("\":") || cell.equals("{}"));
    }

    /** The value of the first of these keys that is filled. Those of inner objects do not count. */
    static @Nullable String valueIn(String cell, List<String> keys) {
        var values = new HashMap<String, String>();
        int depth = 0;
        for (Matcher part = PART.matcher(cell); part.find(); ) {
            if (part.group("key") == null) {
                depth += part.group().equals("{") ? 1 : -1;
            } else if (depth == 1 && part.group("value") != null) {
                values.putIfAbsent(unquoted(part.group("key")), unquoted(part.group("value")));
            }
        }
        return keys.stream()
                .map(key -> Drafts.filled(values.get(key)))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private static String unquoted(String part) {
        boolean closed = part.length() > 1 && !Character.isDigit(part.charAt(0)) && part.endsWith(part.substring(0, 1));
        return closed ? Escapes.ofLiteral(part) : StringUtils.stripStart(part, "'\"");
    }
}
