package org.tidewatch.app.cli.score;

import java.io.PrintWriter;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.ModelUsage;
import org.tidewatch.core.signal.Task;
import org.tidewatch.scorer.ModelAccess;
import org.tidewatch.scorer.ModelFacts;
import org.tidewatch.scorer.catalogue.Catalogue;
import org.tidewatch.scorer.catalogue.Entry;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "models", description = "Lists, describes and fetches published models.")
public final class ModelsCommand implements Callable<Integer> {
    private static final String ROW = "%-49s  %-9s  %-9s  %-8s  %-7s  %s%n";

    @Spec
    private CommandSpec spec;

    @Mixin
    @SuppressWarnings("UnusedVariable") // Every command takes --data; this one keeps no state.
    private DataOption data;

    @Override
    public Integer call() {
        list();
        return ExitCode.OK;
    }

    @Command(description = "Lists the catalogue. This is the default.")
    void list() {
        List<String> published = published().toList();
        out().printf(ROW, "MODEL", "TASK", "SET", "TESTED", "FETCHED", "LANGUAGES");
        for (Entry entry : Catalogue.get().entries()) {
            out().printf(
                            ROW,
                            entry.id(),
                            entry.task().id(),
                            published.contains(entry.id()) ? ModelChoice.PUBLISHED : "",
                            entry.tested() ? "yes" : "untested",
                            ModelFacts.isFetched(entry, access()) ? "yes" : "no",
                            String.join(",", entry.languages()));
        }
    }

    @Command(description = "Describes a model of the catalogue, a folder or a fetched model. It downloads nothing.")
    void describe(
            @Parameters(paramLabel = "MODEL", arity = "1..*", description = "A Hub id, a folder, or 'published'.")
                    List<String> names) {
        for (String name : expanded(names)) {
            Optional<Entry> entry = Catalogue.get().find(name);
            entry.ifPresent(this::print);
            if (entry.isEmpty() || ModelFacts.isFetched(entry.get(), access())) {
                print(ModelFacts.of(name, access().offline()));
            }
            out().println();
        }
    }

    @Command(description = "Downloads models into the Hugging Face cache, for use with no network later.")
    void fetch(
            @Parameters(paramLabel = "MODEL", arity = "1..*", description = "A Hub id, or 'published'.")
                    List<String> names) {
        for (String name : expanded(names)) {
            print(ModelFacts.of(name, access()));
            out().println();
        }
    }

    private void print(Entry entry) {
        line("Model", entry.id() + " (" + entry.task().id() + ")");
        line("About", entry.about());
        line("Source", entry.source());
        line("Licence", entry.licence());
        line("Revision", entry.revision());
        line("Languages", String.join(", ", entry.languages()));
        line("Tested", entry.tested() ? "on its real weights" : "no; only its file formats are, on small checkpoints");
        line("Preprocessing", entry.preprocessing());
        line("Reads", entry.query() == null ? "every post" : "posts that match " + entry.query());
        line("Activation", entry.activation());
        for (String label : ModelUsage.labelsOf(entry.task())) {
            List<String> outputs = entry.labels().get(label);
            line(entry.task().signal(label), outputs == null ? "absent" : String.join(" + ", outputs));
        }
        if (!entry.outputs().isEmpty()) {
            line("Label order", "checked on probe sentences when it is loaded");
        }
    }

    private void print(ModelFacts facts) {
        line("Files of", facts.name());
        line("Architecture", facts.architecture());
        line("Tokens read", String.valueOf(facts.maxTokens()));
        line("Outputs", facts.outputs().isEmpty() ? "none; it gives embeddings" : String.join(", ", facts.outputs()));
        facts.checksums().forEach((file, sha256) -> line("SHA-256", sha256 + "  " + file));
    }

    private void line(String name, String value) {
        out().printf("%-25s %s%n", name + ":", value.replaceAll("\\p{Cntrl}", "?"));
    }

    private static List<String> expanded(List<String> names) {
        return names.stream()
                .flatMap(name -> name.equals(ModelChoice.PUBLISHED) ? published() : Stream.of(name))
                .toList();
    }

    private static Stream<String> published() {
        Map<Task, Catalogue.Cited> byTask = new EnumMap<>(Catalogue.get().published());
        return byTask.values().stream()
                .flatMap(cited -> Stream.of(cited.model(), cited.screen()))
                .filter(Objects::nonNull);
    }

    private ModelAccess access() {
        return ModelAccess.ofProcess(spec.commandLine().getErr()::println);
    }

    private PrintWriter out() {
        return spec.commandLine().getOut();
    }
}
