package org.tidewatch.app.cli.options;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.settings.ModelChoices;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.SignalFile;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Adds signals of the user's own to a command that scores. */
final class SignalOptions {
    static final String FILE = "--signal";
    static final String FILE_HELP = "Adds the signals in a file of your own, such as 'train' writes. Repeatable.";

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(names = FILE, paramLabel = "FILE", description = FILE_HELP)
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--signal-topic",
            paramLabel = "NAME=TOPIC",
            description = "Limits the signal of that name to a topic of the replay, as a slow one should be.")
    private Map<String, String> limits = new LinkedHashMap<>();

    List<Path> files() {
        return files;
    }

    /** A file takes the place of an earlier signal of its name. */
    List<CustomSignal> over(List<CustomSignal> earlier, Map<String, String> topics) {
        List<CustomSignal> read = files.stream().map(SignalFile::read).toList();
        var signals = new ArrayList<>(earlier);
        signals.removeIf(old -> read.stream().anyMatch(signal -> signal.name().equals(old.name())));
        signals.addAll(read);
        limits.forEach((name, topic) -> {
            try {
                if (signals.stream().noneMatch(signal -> signal.name().equals(name))) {
                    throw new TidewatchException("no file given with --signal has the name '" + name + "'");
                }
                String query = ModelChoices.queryOf(topic, topics);
                signals.replaceAll(signal -> signal.name().equals(name) ? signal.limitedTo(query) : signal);
            } catch (TidewatchException e) {
                throw new ParameterException(
                        command.commandLine(), "--signal-topic '%s=%s': %s".formatted(name, topic, e.getMessage()), e);
            }
        });
        return signals;
    }
}
