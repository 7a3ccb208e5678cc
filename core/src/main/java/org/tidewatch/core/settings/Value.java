package org.tidewatch.core.settings;

import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.tidewatch.core.Setting;
import org.tidewatch.core.TidewatchException;

/**
 * What the file says at one key, which may be nothing. A reading is empty both when the value is absent and when it
 * is wrong; a wrong one is reported, and the caller goes on with the default.
 *
 * @param name the keys that lead here, joined by dots
 */
record Value(
        Document document, String name, int line, @Nullable Node node) {
    private static final Setting CONFIG = new Setting("config");

    private static final Set<String> NOTHING = Set.of("", "~", "null", "Null", "NULL");

    boolean isAbsent() {
        return node == null
                || (node instanceof ScalarNode scalar
                        && scalar.isPlain()
                        && !isTagged()
                        && NOTHING.contains(scalar.getValue()));
    }

    boolean isMapping() {
        return node instanceof MappingNode;
    }

    boolean isDoubleQuoted() {
        return node instanceof ScalarNode scalar && scalar.getScalarStyle() == ScalarStyle.DOUBLE_QUOTED;
    }

    /** Whether YAML took the hashtag in {@code key: flood #rain} for a comment. */
    boolean losesHashtag() {
        return node instanceof ScalarNode scalar && scalar.isPlain() && document.isFollowedByHashtag(scalar);
    }

    void refuse(String cause) {
        document.problems().add(line, name.isEmpty() ? cause : name + ": " + cause);
    }

    Value required(String example) {
        if (isAbsent()) {
            missing(example);
        }
        return this;
    }

    void missing(String example) {
        String where = line == Problems.NO_LINE ? " to this source in a file named with " + CONFIG : "";
        refuse("is missing; add '" + example + "'" + where);
    }

    Value child(String key, int keyLine, @Nullable Node value) {
        return new Value(document, name.isEmpty() ? key : name + "." + key, keyLine, value);
    }

    /** A single value is a list of one. */
    List<Value> items() {
        if (node instanceof SequenceNode sequence) {
            return sequence.getValue().stream()
                    .map(item -> new Value(document, name, Document.lineOf(item.getStartMark()), item))
                    .toList();
        }
        return isAbsent() ? List.of() : List.of(this);
    }

    Optional<String> text() {
        if (isAbsent()) {
            return Optional.empty();
        }
        if (isTagged()) {
            refuse("starts with !, which YAML reads as a tag; put the value in 'single quotes'");
        } else if (node instanceof ScalarNode scalar) {
            return Optional.of(scalar.getValue().strip());
        } else {
            refuse("needs a single value, not " + (isMapping() ? "keys" : "a list"));
        }
        return Optional.empty();
    }

    /** Reads the text with a parser that throws {@link TidewatchException} to say why it is wrong. */
    <T> Optional<T> as(Function<String, T> parser) {
        try {
            return text().map(parser);
        } catch (TidewatchException e) {
            refuse(String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    /** The distinct items of a list, each read like {@link #as}. */
    <T> List<T> each(Function<String, T> parser) {
        return items().stream()
                .flatMap(item -> item.as(parser).stream())
                .distinct()
                .toList();
    }

    Optional<String> oneOf(List<String> choices) {
        return as(text -> {
            String choice = text.toLowerCase(Locale.ROOT);
            if (!choices.contains(choice)) {
                // Of a few, all are named: "gpu" is spelt like "cpu" and means the other.
                String advice =
                        choices.size() <= 3 ? "use " + String.join(" or ", choices) : Spelling.advice(text, choices);
                throw new TidewatchException("unknown value '" + text + "'; " + advice);
            }
            return choice;
        });
    }

    Optional<Boolean> flag() {
        return oneOf(List.of("true", "false")).map(Boolean::valueOf);
    }

    Optional<Integer> integer(int least, int most) {
        return number(least, most, true).map(Double::intValue);
    }

    Optional<Double> number(double least, double most) {
        return number(least, most, false);
    }

    Optional<Duration> duration(String shortest, String longest) {
        return as(text -> Durations.parseWithin(text, shortest, longest));
    }

    Optional<Path> path() {
        return as(text -> pathIn(document.folder(), text));
    }

    static Path pathIn(Path folder, String text) {
        try {
            return text.startsWith("~/")
                    ? Path.of(System.getProperty("user.home"), text.substring(2))
                    : folder.resolve(text).normalize();
        } catch (InvalidPathException e) {
            throw new TidewatchException("is not a path: " + e.getReason());
        }
    }

    private Optional<Double> number(double least, double most, boolean whole) {
        return as(text -> {
            double number = numberOf(text);
            if (number >= least && number <= most && (!whole || number == Math.rint(number))) {
                return number;
            }
            throw new TidewatchException("'%s' is not a %s from %s to %s"
                    .formatted(
                            text,
                            whole ? "whole number" : "number, written with a decimal point,",
                            plain(least),
                            plain(most)));
        });
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }

    private static double numberOf(String text) {
        try {
            return new BigDecimal(text).doubleValue();
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    private boolean isTagged() {
        return node != null && !node.getTag().getValue().startsWith(Tag.PREFIX);
    }
}
