package org.tidewatch.app.cli.setup;

import java.nio.file.Path;
import org.tidewatch.app.cli.options.EncodingOption;
import org.tidewatch.core.settings.YamlText;
import org.tidewatch.core.table.TopicSheet;
import org.tidewatch.ingest.table.TopicSheetFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "import-topics",
        description = "Translates the topic sheet of episomer or epitweetr, and prints its topics as settings.")
public final class ImportTopicsCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "SHEET", description = "An xlsx or CSV file with the columns Topic and Query.")
    private Path file = Path.of("");

    @Mixin
    private EncodingOption encoding;

    @Override
    public void run() {
        TopicSheet sheet = TopicSheetFile.read(file, encoding.charset());
        spec.commandLine().getOut().println(YamlText.topics(sheet.topics()));
        spec.commandLine().getOut().flush();
        sheet.refusals().forEach(spec.commandLine().getErr()::println);
        sheet.notes().forEach(spec.commandLine().getErr()::println);
    }
}
