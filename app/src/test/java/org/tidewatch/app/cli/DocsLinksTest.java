package org.tidewatch.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DocsLinksTest {
    private record Link(Path file, Path folder, String target) {
        boolean resolves() {
            String[] parts = target.split("#", 2);
            Path page = parts[0].isEmpty() ? file : folder.resolve(parts[0]);
            return Files.exists(page) && (parts.length == 1 || anchorsOf(page).contains(parts[1]));
        }
    }

    @Test
    void everyLinkOfAPageResolves() {
        assertResolve(Project.pages().stream()
                .flatMap(page -> Project.find("]\\((?!https?:)([^)\\s]+)\\)", Project.prose(page)).stream()
                        .map(target -> new Link(page, page.resolveSibling(""), target))));
    }

    @Test
    void everyPageThatCodeOrAMessageNamesExists() {
        assertResolve(Project.filesNamed(".*\\.(java|js|html|py|sql|xml|ya?ml)|tidewatch|Dockerfile|NOTICE").stream()
                .flatMap(file -> Project.find("\\b(docs/[\\w-]+\\.md(#[\\w-]+)?)", Project.read(file)).stream()
                        .map(target -> new Link(file, Project.ROOT, target))));
    }

    @Test
    void everyExampleThatAPageNamesExists() {
        assertResolve(Project.pages().stream()
                .flatMap(page -> Project.find("(?<=\\s)((?:docs/)?examples/[\\w./-]+)", Project.read(page)).stream()
                        .map(target -> new Link(page, Project.ROOT, target))));
    }

    private static void assertResolve(Stream<Link> links) {
        assertThat(links).isNotEmpty().filteredOn(link -> !link.resolves()).isEmpty();
    }

    /** As GitHub makes them from headings. */
    private static List<String> anchorsOf(Path page) {
        return Project.find("(?m)^#+ (.*)", Project.prose(page)).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\p{L}\\d _-]", "")
                        .replace(' ', '-'))
                .toList();
    }
}
