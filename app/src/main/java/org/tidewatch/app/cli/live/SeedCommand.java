package org.tidewatch.app.cli.live;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.PostFiles;
import org.tidewatch.app.cli.io.WorkDisplay;
import org.tidewatch.app.cli.options.ColumnOptions;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.OriginOptions;
import org.tidewatch.app.cli.options.TimeOptions;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.seed.Seed;
import org.tidewatch.core.work.SeedRequest;
import org.tidewatch.runtime.provenance.InputFiles;
import org.tidewatch.runtime.work.Host;
import org.tidewatch.runtime.work.WorkClient;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "seed",
        description =
                "Gives a live source its past from an archive or a recording of it, so that it alerts with no warm-up.")
public final class SeedCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(arity = "1..*", paramLabel = "FILE", description = "Files of posts, or folders of them.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--source",
            paramLabel = "NAME",
            description = "The live source that they are of. Default: the only one.")
    private @Nullable String source;

    @Option(
            names = "--split-by",
            paramLabel = "COLUMN",
            description = "The column of the groups, for a source with split_by.")
    private @Nullable String splitBy;

    @Mixin
    private ColumnOptions columns;

    @Mixin
    private OriginOptions origin;

    @Mixin
    private TimeOptions times;

    @Mixin
    private DataOption data;

    @Override
    public Integer call() {
        List<Path> paths = PostFiles.in(files);
        if (!data.hasStore()) {
            throw new TidewatchException(data.place() + " holds no live data. For a new monitor, use run --history.");
        }
        var reading = times.reading(origin.addedTo(columns.columns(splitBy)), columns.encoding());
        try (var client = new WorkClient(data.installation(), Host.COMMAND)) {
            var display = new WorkDisplay(spec.commandLine().getErr());
            display.startEngines(client);
            Seed seed = display.run(
                    client, new SeedRequest(source, InputFiles.gather(paths, client::newInputFolder), reading));
            spec.commandLine().getOut().println(seed.inWords());
        }
        return ExitCode.OK;
    }
}
