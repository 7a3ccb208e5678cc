package org.tidewatch.app.cli.live;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.tidewatch.app.cli.io.WorkDisplay;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.live.ErasureWork;
import org.tidewatch.runtime.work.Host;
import org.tidewatch.runtime.work.WorkClient;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "erase", description = "Removes an account's or a post's stored text, and corrects the open buckets.")
public final class EraseCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(
            names = "--account",
            paramLabel = "ID",
            description = "The platform's id of an account, such as did:plc:..., not its handle.")
    private List<String> accounts = new ArrayList<>();

    @Option(names = "--post", paramLabel = "ID", description = "The platform's id of a post, such as at://...")
    private List<String> posts = new ArrayList<>();

    @Mixin
    private DataOption data;

    @Override
    public Integer call() {
        if (accounts.isEmpty() && posts.isEmpty()) {
            throw new ParameterException(spec.commandLine(), "Name what to erase with --account or --post");
        }
        var noData = new TidewatchException(data.place() + " holds no live data and no replay. Name the state folder"
                + " with --data, or its settings with --config.");
        if (!data.hasStore()) {
            throw noData;
        }
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        try (var client = new WorkClient(data.installation(), Host.COMMAND)) {
            ErasureWork.Begun begun = ErasureWork.begin(
                            client.store(), data.secret(StateFolder.PSEUDONYMS), posts, accounts)
                    .orElseThrow(() -> noData);
            int erased = begun.fromSamples();
            if (begun.live() == null || erased > 0) {
                out.println("Posts taken out of the samples of replays: " + erased);
            }
            if (begun.live() != null) {
                new WorkDisplay(err).run(client, begun.live());
                int live = client.store()
                        .erasures()
                        .takeAnswer(begun.live().erasure())
                        .orElseThrow(() -> new TidewatchException(
                                "It is erased. The same command ran at the same time, and has printed the number."));
                out.println("Posts taken out of the open counts and the stored text: " + live);
                erased += live;
            }
            if (erased == 0) {
                err.println("No stored post has that id. Check that it is written as docs/privacy.md says.");
            }
        }
        return ExitCode.OK;
    }
}
