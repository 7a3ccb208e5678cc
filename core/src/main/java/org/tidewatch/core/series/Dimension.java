package org.tidewatch.core.series;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A way to divide a data set's posts into series. The store, the API, the exports and the dashboard take the kinds from
 * here. A further kind needs a constant, and a part of ingest that gives posts their values.
 */
public enum Dimension {
    SOURCE("Source", "All sources", Values.PLANNED, 1),
    LANGUAGE("Language", "All languages", Values.PLANNED, 1),
    /** The value of a column or a field that the user names. */
    SPLIT("Group", "All groups", Values.OF_THE_POST, 1),
    /** The countries and regions that a text names. */
    PLACE("Place named", "All places", Values.OF_THE_TEXT, 32),
    /** The country and the region that a post comes from. */
    ORIGIN("Origin", "All origins", Values.OF_THE_POST, 8);

    /** Those whose values come with the posts, and so are not known in advance. */
    public static final List<Dimension> OPEN =
            Stream.of(values()).filter(kind -> kind.values != Values.PLANNED).toList();

    /** Those whose values are codes of places, and {@link org.tidewatch.core.place.Located#ANYWHERE}. */
    public static final List<Dimension> OF_PLACES = List.of(PLACE, ORIGIN);

    /** The most characters in a value. */
    public static final int LONGEST_VALUE = 100;

    private enum Values {
        PLANNED,
        OF_THE_POST,
        OF_THE_TEXT
    }

    private final String id = name().toLowerCase(Locale.ROOT);
    private final String label;
    private final String wholeLabel;
    private final Values values;
    private final int mostOfAPost;

    Dimension(String label, String wholeLabel, Values values, int mostOfAPost) {
        this.label = label;
        this.wholeLabel = wholeLabel;
        this.values = values;
        this.mostOfAPost = mostOfAPost;
    }

    /** Its name as a parameter, a column or a key. */
    public String id() {
        return id;
    }

    public String label() {
        return label;
    }

    /** What people call all of its values together. */
    public String wholeLabel() {
        return wholeLabel;
    }

    /** Whether a repost with no text takes these values from its original. */
    public boolean followsText() {
        return values == Values.OF_THE_TEXT;
    }

    /** Whether answers and tables name it even where it divides nothing. The others appear only where they do. */
    public boolean isAlwaysNamed() {
        return compareTo(SPLIT) <= 0;
    }

    /** Those of a post's values that it is counted under: the first few that can name a series. */
    public List<String> countedOf(List<String> ofAPost) {
        return ofAPost.stream()
                .filter(Dimension::isValue)
                .distinct()
                .limit(mostOfAPost)
                .toList();
    }

    /** Whether the text can name a series. */
    public static boolean isValue(String text) {
        return !text.isEmpty()
                && !Character.isWhitespace(text.charAt(0))
                && !text.equals(Slice.ANY)
                && text.length() <= LONGEST_VALUE
                && text.indexOf(0) < 0;
    }
}
