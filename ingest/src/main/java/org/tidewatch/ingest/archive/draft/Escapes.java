package org.tidewatch.ingest.archive.draft;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.util.HexFormat;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Undoes the escapes with which Python, R and twarc-csv write a text into one cell. */
final class Escapes {
    private static final Pattern BYTES = Pattern.compile("b'(?:[^'\\\\]++|\\\\.)*+'|b\"(?:[^\"\\\\]++|\\\\.)*+\"");
    private static final Pattern IN_LITERAL =
            Pattern.compile("\\\\(?:x\\p{XDigit}{2}|u\\p{XDigit}{4}|U000\\p{XDigit}{5}|[nrt\\\\'\"/])");
    private static final Pattern IN_PLAIN_TEXT =
            Pattern.compile("\\\\(?:[nr]|u\\p{XDigit}{4})|<U\\+(?:000\\p{XDigit})?\\p{XDigit}{4}>");
    /** R writes the bytes of a character that it cannot show as {@code <c3><a9>}. */
    private static final Pattern R_BYTES = Pattern.compile("<[c-f][0-9a-f]>(?:<[89ab][0-9a-f]>){1,3}");
    /** The start of a Windows path, as in C:\new. */
    private static final Pattern DRIVE = Pattern.compile("(?<![\\p{L}\\d])[C-H]:\\\\");

    private Escapes() {}

    /** Whether this is what Python prints for bytes, as in {@code b'caf\xc3\xa9'}. */
    static boolean isBytes(String text) {
        if (text.length() < 3 || text.charAt(0) != 'b' || "'\"‘’“”".indexOf(text.charAt(1)) < 0) {
            return false;
        }
        String literal = asPrinted(text);
        return BYTES.matcher(literal).matches() && CharMatcher.ascii().matchesAllOf(literal);
    }

    static String ofBytes(String literal) {
        return new String(ofLiteral(asPrinted(literal).substring(1)).getBytes(ISO_8859_1), UTF_8);
    }

    /** Python prints only ASCII, so curly quotes and no-break spaces are an editor's. */
    private static String asPrinted(String literal) {
        return StringUtils.replaceChars(literal, "‘’“”\u00A0", "''\"\" ");
    }

    /** The text of a string of Python or JSON, given with its quotation marks. */
    static String ofLiteral(String quoted) {
        return IN_LITERAL.matcher(quoted.substring(1, quoted.length() - 1)).replaceAll(Escapes::meaning);
    }

    /**
     * For a cell in which only line breaks and rare characters are escaped, and backslashes are not.
     *
     * @param known whether the tool is known to do so. If not, a text with a real line break or a Windows path is kept
     */
    static String ofCell(String cell, boolean known) {
        String text = cell.contains("><") ? R_BYTES.matcher(cell).replaceAll(Escapes::character) : cell;
        boolean suspect = text.indexOf('\\') >= 0 || text.contains("<U+");
        if (!suspect
                || (!known && (text.indexOf('\n') >= 0 || DRIVE.matcher(text).find()))) {
            return text;
        }
        return IN_PLAIN_TEXT.matcher(text).replaceAll(Escapes::meaning);
    }

    private static String character(MatchResult bytes) {
        return new String(HexFormat.of().withPrefix("<").withSuffix(">").parseHex(bytes.group()), UTF_8);
    }

    private static String meaning(MatchResult match) {
        String escape = match.group();
        String character =
                switch (escape.charAt(1)) {
                    case 'n' -> "\n";
                    case 'r' -> "\r";
                    case 't' -> "\t";
                    case 'x', 'u', 'U' ->
                        Character.toString(Integer.parseInt(escape.substring(2).replace(">", ""), 16));
                    default -> escape.substring(1);
                };
        return Matcher.quoteReplacement(character);
    }
}
