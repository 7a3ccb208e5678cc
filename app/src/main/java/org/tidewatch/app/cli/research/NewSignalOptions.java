package org.tidewatch.app.cli.research;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.OutputFile;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.CustomSignal.Label;
import org.tidewatch.scorer.custom.CustomSignal.Output;
import org.tidewatch.scorer.custom.Method;
import org.tidewatch.scorer.custom.Origin;
import org.tidewatch.scorer.custom.SignalFile;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The file that a new signal goes to, and what it says besides its method. */
public final class NewSignalOptions {
    /** For {@link Remake}. */
    public static final List<String> NAMES = List.of("--save", "--name", "--description", "--language", "--query");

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
        return OutputFile.ifNamed("--save", file);
    }

    public String name() {
        if (name != null) {
            return name;
        }
        return Label.nameFor(
                file == null ? command.commandLine().getCommandName() : FilenameUtils.getBaseName(file.toString()));
    }

    /** Those that were named, or else the model's. */
    public List<String> languages(List<String> ofModel) {
        if (!ofModel.contains(CustomSignal.ANY_LANGUAGE) && !ofModel.containsAll(languages)) {
            throw new ParameterException(
                    command.commandLine(),
                    "The model reads only %s, so its scores for --language %s would mean nothing. Name another model."
                            .formatted(String.join(", ", ofModel), String.join(",", languages)));
        }
        return languages.isEmpty() ? ofModel : languages;
    }

    /** Refuses what is wrong with these options before any work is done, by trying them on a signal of no use. */
    public void check() {
        try {
            CustomSignal.requireName(name());
            var method = new Method.Asked(Method.Asked.CHAT, "any", List.of("any"), Map.of());
            signal(
                    Output.PLAIN,
                    List.of(new Label("any", 0)),
                    List.of(CustomSignal.ANY_LANGUAGE),
                    method,
                    Origin.UNKNOWN);
        } catch (TidewatchException e) {
            throw new ParameterException(command.commandLine(), e.getMessage(), e);
        }
    }

    public CustomSignal signal(Output output, List<Label> labels, List<String> ofModel, Method method, Origin origin) {
        return new CustomSignal(name(), description, output, labels, languages(ofModel), query, method, origin);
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
