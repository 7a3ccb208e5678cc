package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Lets a test use the very settings that the manual shows. */
final class Manual {
    private Manual() {}

    /** The one block of YAML on the page about operations that holds this text. */
    static String yamlWith(String text) throws IOException {
        List<String> blocks = Pattern.compile("(?s)```ya?ml\n(.*?)```")
                .matcher(Files.readString(Path.of("../docs/operations.md")))
                .results()
                .map(block -> block.group(1))
                .filter(block -> block.contains(text))
                .toList();
        assertThat(blocks).as("the manual's blocks with '%s'", text).hasSize(1);
        return blocks.get(0);
    }
}
