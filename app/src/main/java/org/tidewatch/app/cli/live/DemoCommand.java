package org.tidewatch.app.cli.live;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.ModelOptions;
import org.tidewatch.app.cli.options.PortOption;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.pipeline.Demo;
import org.tidewatch.runtime.work.Host;
import org.tidewatch.runtime.work.Worker;
import org.tidewatch.scorer.ScorerSettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "demo", description = "Starts everything on a generated stream, and prints the dashboard's link.")
public final class DemoCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private DataOption data;

    @Mixin
    private PortOption port;

    @Mixin
    private ModelOptions model;

    @Override
    public Integer call() throws IOException, InterruptedException {
        ScorerSettings scoring = model.settings();
        var err = spec.commandLine().getErr();
        data.installation().holdForLive(err::println, folder -> run(folder, scoring, err));
        return ExitCode.OK;
    }

    private void run(StateFolder folder, ScorerSettings scoring, PrintWriter err) {
        try (var services = new Services(folder);
                var resources = new Resources()) {
            err.println("Starting Kafka, Flink, PostgreSQL and the model.");
            resources.hold(new Worker(data.installation(), services, Host.DEMO));
            var web = resources.start("the dashboard", () -> port.serveBeside(services.store(), data, scoring));
            Demo.run(services, scoring, () -> {
                spec.commandLine()
                        .getOut()
                        .println("Dashboard: " + Resources.await(web).link(Demo.DATA_SET.id()));
                err.println("Every post in the demo is synthetic. Its history fills in first. Stop with Ctrl-C.");
            });
        }
    }
}
