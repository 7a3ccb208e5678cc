package org.tidewatch.app.cli.research;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.FileFormat;
import org.tidewatch.app.cli.io.OutputFile;
import org.tidewatch.research.NewSignal;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.CustomSignal.Label;
import org.tidewatch.scorer.custom.SignalFile;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The file that a new signal goes to, and what it says besides its method. */
public final class NewSignalOptions {

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(names = "--save", paramLabel = "FILE", description = "Writes the signal file, for --signal.")
    private @Nullable Path file;

    @Option(names = "--name", paramLabel = "NAME", description = "The signal's name. Default: that of its file.")
    private @Nullable String name;

    @Option(names = "--description", paramLabel = "TEXT", description = "What it measures, for the dashboard.")
    private String description = "";

    @Option(
            names = "--language",
            paramLabel = "CODE",
            split = ",",
            description = "The languages that it reads, besides posts too short to tell. Default: those of a"
                    + " default model, and * for all with any other.")
    private List<String> languages = new ArrayList<>();

    @Option(names = "--query", paramLabel = "QUERY", description = "Scores only the posts that match this.")
    private @Nullable String query;

    public @Nullable OutputFile file() {
        return OutputFile.ifNamed("--save", file, FileFormat.JSON);
    }

    public String name() {
        if (name != null) {
            return name;
        }
        return Label.nameFor(
                file == null ? command.commandLine().getCommandName() : FilenameUtils.getBaseName(file.toString()));
    }

    /** Adds these options to the command that remakes the signal. */
    public NewSignal signal(Remake remake) {
        remake.option("--save", file)
                .option("--name", name)
                .option("--description", description, "")
                .repeated("--language", languages)
                .option("--query", query);
        return new NewSignal(name(), description, languages, query, remake.toString());
    }

    public void save(CustomSignal signal) {
        OutputFile target = file();
        if (target != null) {
            target.write(writer -> writer.write(SignalFile.text(signal)));
            command.commandLine()
                    .getErr()
                    .println(
                            "Saved %s. Count it with --signal %s".formatted(String.join(", ", signal.signals()), file));
        }
    }
}
