package org.tidewatch.app.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.filefilter.IOFileFilter;
import org.apache.commons.io.filefilter.RegexFileFilter;

/** The project's own files, for the tests of its manual. */
final class Project {
    static final Path ROOT = Path.of("..");
    static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^ *```(\\w*)\n(.*?)^ *```$");

    private static final IOFileFilter OWN_FOLDERS =
            new RegexFileFilter("target|node_modules|__pycache__|\\.(?!ci$).*").negate();

    private Project() {}

    static List<Path> filesNamed(String pattern) {
        return FileUtils.listFiles(ROOT.toFile(), new RegexFileFilter(pattern), OWN_FOLDERS).stream()
                .map(file -> file.toPath())
                .sorted()
                .toList();
    }

    static List<Path> pages() {
        return filesNamed(".*\\.md");
    }

    static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A page without its blocks of code. */
    static String prose(Path page) {
        return CODE_BLOCK.matcher(read(page)).replaceAll("");
    }

    /** The first group of each match. */
    static List<String> find(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
