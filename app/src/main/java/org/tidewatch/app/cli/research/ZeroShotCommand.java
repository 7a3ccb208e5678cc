package org.tidewatch.app.cli.research;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.FileFormat;
import org.tidewatch.app.cli.io.Flags;
import org.tidewatch.app.cli.io.OutputFile;
import org.tidewatch.app.cli.io.PostFiles;
import org.tidewatch.app.cli.io.TidyCsv;
import org.tidewatch.app.cli.options.ComputeOptions;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.research.zeroshot.Descriptions;
import org.tidewatch.research.zeroshot.ZeroShot;
import org.tidewatch.research.zeroshot.ZeroShotRequest;
import org.tidewatch.scorer.ScorerSettings;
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
    private static final List<String> HEADER = List.of("id", "label", "score", "counted");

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
            description =
                    "A label, and a sentence that is true of its posts. Default: This text is about NAME. The label other catches the rest.")
    private List<String> labels = new ArrayList<>();

    @Option(
            names = "--multi-label",
            description = "Judges each label by itself, as for a single label. Otherwise a post gets exactly one.")
    private boolean multiLabel;

    @Option(
            names = "--method",
            paramLabel = "METHOD",
            description = "embedding, or the slow entailment or chat. Default: embedding.")
    private ZeroShotRequest.Kind kind = ZeroShotRequest.Kind.EMBEDDING;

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

    @Option(names = "--examples", paramLabel = "N", description = "Posts to show for each label. Default: 3.")
    private int examples = 3;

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
        OutputFile out = OutputFile.ifNamed("--out", outPath, FileFormat.CSV);
        require(!files.isEmpty() || signal.file() != null, "Give a FILE to label, or --save, or both");
        require(!files.isEmpty() || out == null, "--out needs a FILE to label");
        var asked = new ZeroShotRequest(
                signal.signal(remake()),
                Descriptions.parse(labels),
                multiLabel,
                kind,
                model,
                threshold,
                sample,
                request,
                examples);
        List<Path> inputs = PostFiles.in(files);
        OutputFile.requireWritable(inputs, signal.file(), out);

        ScorerSettings settings = compute.settings(Map.of());
        ZeroShot.Result result = inputs.isEmpty()
                ? ZeroShot.run(asked, null, settings, compute.access(), row -> {})
                : TidyCsv.fill(
                        out,
                        spec.commandLine().getOut(),
                        HEADER,
                        csv -> ZeroShot.run(
                                asked,
                                posts.source(inputs),
                                settings,
                                compute.access(),
                                row -> csv.row(row.id(), row.label(), row.score(), row.counted())));
        if (result.shares() != null) {
            spec.commandLine().getErr().println(Flags.in(result.shares().text()));
        }
        signal.save(result.signal());
        return ExitCode.OK;
    }

    private Remake remake() {
        return new Remake("zero-shot")
                .flag("--multi-label", multiLabel)
                .repeated("--label", labels)
                .option("--method", kind.name().toLowerCase(Locale.ROOT), "embedding")
                .option("--model", model)
                .option("--threshold", threshold)
                .option("--sample", sample)
                .option("--request", request);
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new ParameterException(spec.commandLine(), otherwise);
        }
    }
}
