package org.tidewatch.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class CommandReferenceTest {
    private final CommandReference reference = new CommandReference(TidewatchCommand.commandLine());

    @Test
    void thePageSaysWhatTheHelpSays() throws IOException {
        Path page = Project.ROOT.resolve("docs/commands.md");
        if (Boolean.getBoolean("tidewatch.renew")) {
            Files.writeString(page, reference.markdown());
        }

        assertThat(page)
                .as("The help has changed. To renew the page, see docs/architecture.md#working-on-the-code")
                .hasContent(reference.markdown());
    }

    @Test
    void everyArgumentIsDescribed() {
        assertThat(reference.allArguments())
                .isNotEmpty()
                .allSatisfy(argument -> assertThat(argument.description()).isNotEmpty());
    }
}
