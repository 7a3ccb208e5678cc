package org.tidewatch.core.topic;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.tidewatch.core.language.LanguageTags;

/**
 * The words of one edition of a {@link TopicPack}. Each line is {@code LANGUAGE KIND: phrase, phrase}, and
 * <code>{a|b}</code> in a phrase stands for each of its forms. The kinds are:
 *
 * <ul>
 *   <li>{@code words} count in any post, so one whose language is misjudged is still caught.
 *   <li>{@code shared} mean the same in several languages. Where some languages are left out, they count only in the
 *       chosen ones and in posts of unknown language.
 *   <li>{@code own} are ordinary words elsewhere, and count only in their language.
 *   <li>{@code except} are false friends. Those of the language {@code all} always apply.
 * </ul>
 */
final class PackFile {
    private static final Pattern FORMS = Pattern.compile("\\{([^}]*)}");
    private static final Pattern HEAD =
            Pattern.compile("(all|" + String.join("|", TopicPack.LANGUAGES) + ") (words|shared|own|except)");
    private static final String OR = " OR ";

    private final Map<String, Set<String>> phrasesByHead = new HashMap<>();

    private PackFile() {}

    static PackFile read(String name) {
        try (InputStream in = Objects.requireNonNull(PackFile.class.getResourceAsStream("packs/" + name + ".txt"))) {
            var file = new PackFile();
            new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .forEach(file::add);
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A line for each language's words and for each one's false friends. */
    String queryIn(List<String> languages) {
        boolean everyLanguage = languages.equals(TopicPack.LANGUAGES);
        Set<String> shared = phrases(languages.stream(), "shared");
        var lines = new ArrayList<String>();
        lines.add(
                everyLanguage
                        ? String.join(OR, shared)
                        : onlyIn(Stream.concat(languages.stream(), Stream.of(LanguageTags.UNDETERMINED)), shared));
        for (String language : languages) {
            lines.add(String.join(OR, phrases(Stream.of(language), "words")));
            lines.add(onlyIn(Stream.of(language), phrases(Stream.of(language), "own")));
        }
        List<String> exceptions = Stream.concat(Stream.of("all"), languages.stream())
                .map(language -> String.join(OR, phrases(Stream.of(language), "except")))
                .toList();
        return group(lines) + " except:" + group(exceptions);
    }

    private void add(String line) {
        String head = StringUtils.substringBefore(line, ": ");
        if (!HEAD.matcher(head).matches()) {
            throw new IllegalStateException("A pack has a line that begins with '" + head + "'");
        }
        Arrays.stream(StringUtils.substringAfter(line, ": ").split(", "))
                .flatMap(PackFile::formsOf)
                .map(phrase -> phrase.contains(" ") ? '"' + phrase + '"' : phrase)
                .forEach(phrasesByHead.computeIfAbsent(head, unused -> new LinkedHashSet<>())::add);
    }

    private static Stream<String> formsOf(String phrase) {
        Matcher forms = FORMS.matcher(phrase);
        if (!forms.find()) {
            return Stream.of(StringUtils.normalizeSpace(phrase));
        }
        return Arrays.stream(forms.group(1).split("\\|", -1))
                .flatMap(form -> formsOf(phrase.substring(0, forms.start()) + form + phrase.substring(forms.end())));
    }

    private Set<String> phrases(Stream<String> languages, String kind) {
        return languages
                .flatMap(language -> phrasesByHead.getOrDefault(language + " " + kind, Set.of()).stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static String onlyIn(Stream<String> languages, Collection<String> phrases) {
        String condition = languages.map(tag -> "lang:" + tag).collect(Collectors.joining(OR));
        return phrases.isEmpty() ? "" : "(" + condition + ") AND (" + String.join(OR, phrases) + ")";
    }

    private static String group(List<String> lines) {
        return lines.stream().filter(line -> !line.isEmpty()).collect(Collectors.joining("\nOR ", "(\n", "\n)"));
    }
}
