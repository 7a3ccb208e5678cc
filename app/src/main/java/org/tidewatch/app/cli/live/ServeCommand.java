package org.tidewatch.app.cli.live;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.ModelOptions;
import org.tidewatch.app.cli.options.PortOption;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.work.Host;
import org.tidewatch.runtime.work.WorkClient;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.custom.Method;
import org.tidewatch.scorer.custom.SignalFile;
import org.tidewatch.stream.job.SharedScorer;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "serve",
        description = "Scores texts over HTTP, also for Perspective's clients, and serves what is stored. It starts"
                + " Kafka and Flink only when a replay needs them.")
public final class ServeCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private DataOption data;

    @Mixin
    private PortOption port;

    @Mixin
    private ModelOptions model;

    @Override
    public Integer call() {
        model.signalFiles().forEach(this::requireLocal);
        ScorerSettings scoring = model.settings();
        try (var resources = new Resources()) {
            // Now, so that a model that cannot be loaded fails the start and not the first request.
            var scorer = resources.start("the model", () -> SharedScorer.acquire(scoring));
            var client = resources.hold(new WorkClient(data.installation(), Host.SERVER));
            client.serve();
            Resources.await(scorer);
            var web = resources.hold(port.serve(client.store(), data, scoring));
            spec.commandLine().getOut().println("Dashboard: " + web.link(""));
            spec.commandLine()
                    .getErr()
                    .printf(
                            "Scoring at %1$s/api/v1/score; Perspective's clients take"
                                    + " %1$s/$discovery/rest?version=v1alpha1%n"
                                    + "Make a key with 'tidewatch tokens create NAME'. Stop with Ctrl-C.%n",
                            web.origin());
            Resources.awaitStop();
        }
        return ExitCode.OK;
    }

    /** Visitors are promised that their texts stay here, and one explanation would be hundreds of paid requests. */
    private void requireLocal(Path signal) {
        if (SignalFile.read(signal).method() instanceof Method.Asked asked
                && asked.kind().equals(Method.Asked.CHAT)) {
            throw new ParameterException(
                    spec.commandLine(),
                    signal
                            + " asks a chat model, and serve sends nobody's text elsewhere. Use it with score, replay or run");
        }
    }
}
