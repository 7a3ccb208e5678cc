package org.tidewatch.app.cli.research.steering;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.ConsoleProgress;
import org.tidewatch.app.cli.io.FileFormat;
import org.tidewatch.app.cli.io.OutputFile;
import org.tidewatch.app.cli.io.StandardOutput;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.core.Json;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.table.WordFile;
import org.tidewatch.research.steering.Drill;
import org.tidewatch.research.steering.Sample;
import org.tidewatch.research.steering.Steering;
import org.tidewatch.research.steering.SteeringRequest;
import org.tidewatch.research.steering.SteeringResult;
import org.tidewatch.scorer.ModelAccess;
import org.tidewatch.scorer.Precision;
import org.tidewatch.scorer.steering.LanguageModel;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "steer",
        description = "Continues a prompt with GPT-2, steered toward or away from attributes, by PPLM.")
public final class SteerCommand implements Callable<Integer> {
    record Line(@JsonUnwrapped Sample sample, boolean synthetic) {}

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "PROMPT",
            arity = "0..1",
            description = "The beginning of a text, in English and in quotation marks.")
    private @Nullable String prompt;

    @Option(
            names = "--file",
            paramLabel = "FILE",
            description = "Takes a prompt from each line of a text file instead.")
    private @Nullable Path file;

    @Mixin
    private AimOptions aims;

    @Option(names = "--samples", paramLabel = "N", description = "Texts to give for each prompt. Default: 5.")
    private int samples = 5;

    @Option(
            names = "--candidates",
            paramLabel = "N",
            description = "Texts to write for each that is given; 1 gives them all. Default: 6.")
    private int candidates = SteeringRequest.USUAL_CANDIDATES;

    @Option(names = "--length", paramLabel = "N", description = "The most tokens to add, up to 200. Default: 30.")
    private int length = SteeringRequest.USUAL_LENGTH;

    @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same texts. Default: 1.")
    private long seed = 1;

    @Option(
            names = "--drill",
            paramLabel = "FILE",
            description = "Also writes the texts as a .jsonl archive, which 'replay' labels as synthetic.")
    private @Nullable Path drillFile;

    @Option(
            names = "--from",
            paramLabel = "DATE",
            description = "The day on which the drill begins, in UTC. Default: yesterday.")
    private @Nullable LocalDate from;

    @Option(names = "--hours", paramLabel = "N", description = "How long the drill lasts. Default: 24.")
    private @Nullable Integer hours;

    @Option(
            names = "--model",
            paramLabel = "MODEL",
            description = "A GPT-2 by its Hub id, such as distilgpt2 or gpt2-medium, or a folder. Default: gpt2.")
    private String model = LanguageModel.DEFAULT;

    @Option(names = "--precision", paramLabel = "P", description = "int8 or fp32. Default: int8.")
    private Precision precision = Precision.INT8;

    @Option(names = "--threads", paramLabel = "N", description = "Cores to write on. Default: all.")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Mixin
    @SuppressWarnings("UnusedVariable") // Every command takes --data; this one keeps no state.
    private DataOption data;

    @Override
    public Integer call() {
        refuseUnless((prompt == null) != (file == null), "Give either a PROMPT or --file");
        refuseUnless(drillFile != null || (from == null && hours == null), "--from and --hours need --drill");
        refuseUnless(precision != Precision.FP16, "--precision must be int8 or fp32");
        refuseUnless(threads >= 1, "--threads must be at least 1");
        refuseUnless(
                prompt == null || prompt.indexOf('\uFFFD') < 0,
                "The terminal's locale garbled the prompt; set LC_ALL to a UTF-8 locale, or use --file");
        var request =
                new SteeringRequest(prompts(), aims.aims(), samples, candidates, length, seed, aims.stress(), model);
        var drill = new Drill(start(), Objects.requireNonNullElse(hours, 24));
        OutputFile archive = OutputFile.ifNamed("--drill", drillFile, FileFormat.JSON_LINES);
        OutputFile.requireWritable(
                Stream.concat(aims.files().stream(), Stream.ofNullable(file)).toList(), archive);

        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        SteeringResult result = Steering.run(
                request,
                precision != Precision.FP32,
                threads,
                ModelAccess.ofProcess(err::println),
                new ConsoleProgress(err));
        if (archive != null && !result.samples().isEmpty()) {
            archive.write(writer -> {
                for (Drill.Post post : drill.postsOf(result.samples(), seed)) {
                    writer.append(Json.text(post)).append('\n');
                }
            });
        }
        if (archive == null || !archive.isStandardOutput()) {
            result.samples().forEach(sample -> out.println(Json.text(new Line(sample, true))));
            StandardOutput.requireTaken(out);
        }
        err.println(result.summary());
        // A stress test that finds few disagreements has its answer.
        if (!result.complete() && request.stress() == null) {
            throw new TidewatchException(("Only %d of the %d samples could be given, as the other texts were dropped."
                            + " Try another prompt, a lower strength or more --candidates.")
                    .formatted(result.samples().size(), result.asked()));
        }
        return ExitCode.OK;
    }

    private List<String> prompts() {
        return file == null
                ? List.of(Objects.requireNonNull(prompt))
                : new WordFile(file, aims.encoding.charset()).lines();
    }

    private Instant start() {
        return Objects.requireNonNullElseGet(
                        from, () -> LocalDate.now(ZoneOffset.UTC).minusDays(1))
                .atStartOfDay(ZoneOffset.UTC)
                .toInstant();
    }

    private void refuseUnless(boolean holds, String otherwise) {
        if (!holds) {
            throw new ParameterException(spec.commandLine(), otherwise);
        }
    }
}
