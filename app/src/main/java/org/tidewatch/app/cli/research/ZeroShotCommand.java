package org.tidewatch.app.cli.research;

import org.tidewatch.app.cli.io.FileFormat;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.OutputFile;
import org.tidewatch.app.cli.io.PostFiles;
import org.tidewatch.app.cli.options.ComputeOptions;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.research.zeroshot.Descriptions;
import org.tidewatch.research.zeroshot.ZeroShot;
import org.tidewatch.scorer.Embedder;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.Scorers;
import org.tidewatch.scorer.chat.Question;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.Method;
import org.tidewatch.scorer.custom.Origin;
import org.tidewatch.scorer.custom.Sampling;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "zero-shot",
        description = "Makes a signal from descriptions of its labels, and labels files with it.",
        footer = {
            "",
            "The chat method sends masked text to an OpenAI-compatible server, which only the environment names:",
            "  TIDEWATCH_CHAT_URL       its address, such as http://localhost:11434/v1",
            "  TIDEWATCH_CHAT_KEY       its key, if it wants one",
            "  TIDEWATCH_CHAT_REQUESTS  how many to send at once. Default: 4",
            "  TIDEWATCH_CHAT_SECONDS   how long to wait for each. Default: 60"
        })
public final class ZeroShotCommand implements Callable<Integer> {
    private static final String USUAL_ENTAILMENT_MODEL =
            "cross-encoder/nli-MiniLM2-L6-H768@b95119ce93d3e065de6214e38cd4a97b0f2f2c6d";
    private static final List<String> REPEATED =
            List.of("--label", "--method", "--model", "--threshold", "--sample", "--request");

    enum Way {
        EMBEDDING,
        ENTAILMENT,
        CHAT
    }

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "FILE",
            description = "Posts to label: post files, folders of them, .txt with one text a line, or - for standard"
                    + " input.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--label",
            paramLabel = "NAME[=SENTENCE]",
            required = true,
            description = "A label, and a sentence that is true of its posts. Default: This text is about NAME.")
    private List<String> labels = new ArrayList<>();

    @Option(
            names = "--multi-label",
            description = "Judges each label by itself, as for a single label. Otherwise a post gets exactly one.")
    private boolean multiLabel;

    @Option(
            names = "--method",
            paramLabel = "METHOD",
            description = "embedding, or the slow entailment or chat. Default: embedding.")
    private Way way = Way.EMBEDDING;

    @Option(
            names = {"--model", "--encoder"},
            paramLabel = "MODEL",
            description = "A Hub id or folder, or the chat server's name for its model. Default: bundled for embedding,"
                    + " and cross-encoder/nli-MiniLM2-L6-H768 for entailment.")
    private @Nullable String model;

    @Option(
            names = "--threshold",
            paramLabel = "X",
            description = "From where a label that is judged by itself counts. Default: a probability of 0.5, or by"
                    + " embedding 3.5 standard deviations above everyday posts.")
    private @Nullable Double threshold;

    @Option(
            names = "--sample",
            paramLabel = "SHARE",
            description = "Has a slow method read only this share of the posts, such as 0.05.")
    private @Nullable String sample;

    @Option(
            names = "--request",
            paramLabel = "JSON",
            description = "Fields to change in a chat request, such as {\"temperature\":null} to leave that out.")
    private @Nullable String request;

    @Mixin
    private NewSignalOptions signal;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "For the CSV of id, label, score and counted. Default: standard output.")
    private @Nullable Path outPath;

    @Mixin
    private ComputeOptions compute;

    @Mixin
    private PostFiles posts;

    @Mixin
    @SuppressWarnings("UnusedVariable") // Every command takes --data; this one keeps no state.
    private DataOption data;

    @Override
    public Integer call() {
        Descriptions described = checked();
        List<Path> inputs = PostFiles.in(files);
        OutputFile out = OutputFile.ifNamed("--out", outPath, FileFormat.CSV);
        OutputFile.requireWritable(inputs, signal.file(), out);
        ScorerSettings settings = compute.settings(Map.of());
        if (way == Way.EMBEDDING) {
            try (var embedder = new Embedder(model == null ? ModelChoice.BUNDLED : model, settings, compute.access())) {
                CustomSignal made = signalOf(
                        described,
                        ZeroShot.byEmbedding(
                                described,
                                exclusive(),
                                signal.languages(languagesOfModel()),
                                embedder::embed,
                                embedder.id()));
                saveAndLabel(made, () -> embedder.intoScorerOf(made), inputs, out);
            }
        } else {
            ScorerSettings asked = settings.withSignals(List.of(signalOf(described, byAsking(described))));
            // Preparing checks the model, and names it by its commit.
            ScorerSettings pinned =
                    way == Way.ENTAILMENT && signal.file() != null ? Scorers.prepare(asked, compute.access()) : asked;
            saveAndLabel(pinned.signals().get(0), () -> Scorers.openCustomOnly(pinned, compute.access()), inputs, out);
        }
        return ExitCode.OK;
    }

    private void saveAndLabel(CustomSignal made, Supplier<Scorer> opener, List<Path> inputs, @Nullable OutputFile out) {
        signal.save(made);
        if (!inputs.isEmpty()) {
            try (Scorer scorer = opener.get()) {
                new PostLabelling(made, scorer, spec.commandLine()).write(posts, inputs, out);
            }
        }
    }

    private Descriptions checked() {
        signal.check();
        require(!files.isEmpty() || signal.file() != null, "Give a FILE to label, or --save, or both");
        require(!files.isEmpty() || outPath == null, "--out needs a FILE to label");
        require(way != Way.CHAT || model != null, "--method chat needs --model");
        require(way == Way.CHAT || request == null, "--request is for --method chat");
        require(way != Way.EMBEDDING || sample == null, "--sample is for --method entailment or chat");
        require(
                threshold == null || (!exclusive() && way != Way.CHAT),
                "--threshold is for one label or --multi-label, by embedding or entailment");
        try {
            return Descriptions.parse(labels);
        } catch (TidewatchException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new ParameterException(spec.commandLine(), otherwise);
        }
    }

    private List<String> languagesOfModel() {
        if (model == null) {
            return way == Way.EMBEDDING ? Embedder.languagesOf(ModelChoice.BUNDLED) : List.of("en");
        }
        return Embedder.languagesOf(model);
    }

    private boolean exclusive() {
        return labels.size() > 1 && !multiLabel;
    }

    private ZeroShot byAsking(Descriptions described) {
        var options = new HashMap<String, String>();
        if (sample != null) {
            options.put(Sampling.OPTION, sample);
        }
        if (request != null) {
            options.put(Question.OPTION, request);
        }
        String kind = way == Way.CHAT ? Method.Asked.CHAT : Method.Asked.ENTAILMENT;
        return ZeroShot.byAsking(described, exclusive(), kind, model == null ? USUAL_ENTAILMENT_MODEL : model, options);
    }

    private CustomSignal signalOf(Descriptions described, ZeroShot zeroShot) {
        String[] options = Stream.concat(REPEATED.stream(), NewSignalOptions.NAMES.stream())
                .toArray(String[]::new);
        String remake = Remake.of(spec, multiLabel ? List.of("--multi-label") : List.of(), options);
        return signal.signal(
                zeroShot.output(),
                zeroShot.labels(described.names(), threshold == null ? zeroShot.threshold() : threshold),
                languagesOfModel(),
                zeroShot.method(),
                new Origin(remake, Map.of("descriptions", described.sentences()), Map.of()));
    }
}
