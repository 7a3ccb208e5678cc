package org.tidewatch.app.cli.setup;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.options.EncodingOption;
import org.tidewatch.app.cli.research.Remake;
import org.tidewatch.core.settings.Interview;
import org.tidewatch.core.settings.Questions;
import org.tidewatch.core.table.TopicSheet;
import org.tidewatch.ingest.table.TopicSheetFile;
import org.tidewatch.runtime.doctor.Doctor;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "init",
        description = "Asks a few questions, and writes a checked settings file. An option answers its question.")
public final class InitCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(names = "--config", paramLabel = "FILE", description = "The file to write. Default: ${DEFAULT-VALUE}.")
    private Path file = Path.of("tidewatch.yaml");

    @Option(names = "--defaults", description = "Asks nothing, and takes the default where no option answers.")
    private boolean defaults;

    @Mixin
    private AnswerOptions answers;

    @Option(
            names = "--topic-sheet",
            paramLabel = "FILE",
            description = "Also takes the topics of this sheet of episomer or epitweetr.")
    private @Nullable Path sheet;

    @Mixin
    private EncodingOption encoding;

    @Override
    public Integer call() throws InterruptedException {
        var terminal = new Terminal(spec.commandLine().getOut());
        Interview.Result result = Interview.run(
                file, topics(terminal), new Questions(answers.byName(), defaults, terminal), System.getenv());
        terminal.tell("Wrote and checked " + file + ".");
        boolean delivered = !result.sendTest()
                || Doctor.sendTests(
                        result.settings(), (subject, finding) -> terminal.tell(subject + ": " + finding.text()));
        if (!delivered) {
            terminal.tell(
                    "Correct that, and try again with: tidewatch doctor --offline --send-test --config " + shellWord());
        }
        terminal.tell("Start the monitor with: tidewatch run --config " + shellWord());
        return delivered ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private Map<String, String> topics(Terminal terminal) {
        if (sheet == null) {
            return Map.of();
        }
        TopicSheet read = TopicSheetFile.read(sheet, encoding.charset());
        read.refusals().forEach(terminal::tell);
        read.notes().forEach(terminal::tell);
        return read.topics();
    }

    private String shellWord() {
        return Remake.quoted(file.toString());
    }
}
