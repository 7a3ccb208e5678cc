package org.tidewatch.app.cli.live;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.SettingsOptions;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.KafkaAccess;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.runtime.cluster.FlinkCluster;
import org.tidewatch.runtime.cluster.KafkaCluster;
import org.tidewatch.runtime.cluster.LiveJob;
import org.tidewatch.runtime.pipeline.Checkpoints;
import org.tidewatch.runtime.pipeline.Launch;
import org.tidewatch.runtime.pipeline.Recipe;
import org.tidewatch.runtime.pipeline.StoreBinding;
import org.tidewatch.stream.job.JobSpec;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "submit",
        description = "Sends the live job to the Flink cluster. One that is running is replaced through a savepoint.")
public final class SubmitCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private SettingsOptions options;

    @Option(
            names = "--parallelism",
            paramLabel = "N",
            description = "The slots to run in. Default: as in the settings.")
    private @Nullable Integer parallelism;

    @Option(names = "--stop", description = "Only stops the job, with a savepoint. Kafka holds the posts meanwhile.")
    private boolean stop;

    @Mixin
    private DataOption data;

    @Override
    public Integer call() {
        if (parallelism != null && (stop || parallelism < 1)) {
            throw new ParameterException(
                    spec.commandLine(), "--parallelism must be at least 1, and does not go with --stop");
        }
        ClusterSettings cluster = data.cluster();
        if (cluster.flink() == null || cluster.kafka() == null) {
            throw new ParameterException(
                    spec.commandLine(), "Name a settings file that has cluster.flink, with --config");
        }
        var checkpoints = new Checkpoints(data.folder(), cluster, DataSet.LIVE.id());
        try (var flink = new FlinkCluster(cluster);
                var access = data.openStore()) {
            var job = new LiveJob(flink, access.store(), checkpoints);
            if (stop) {
                say(
                        job.stop()
                                ? "The job has stopped. Its state is in " + checkpoints.folder() + "."
                                : "No job was running.");
                if (!checkpoints.endInSavepoint()) {
                    say("There is no savepoint, so a process with the role job will start the job again.");
                }
            } else {
                KafkaAccess kafka = KafkaCluster.reach(cluster.kafka());
                JobSpec wanted = Recipe.of(options.load(), spec.commandLine().getErr()::println)
                        .scheduledIn(access.store())
                        .jobOf(DataSet.LIVE, kafka, true);
                int partitions = new StoreBinding(() -> kafka, cluster, access::store, DataSet.LIVE).prepareTopics();
                say("The job " + job.submit(new Launch(wanted, partitions, checkpoints), parallelism) + " is running.");
            }
        }
        return ExitCode.OK;
    }

    private void say(String line) {
        spec.commandLine().getOut().println(line);
    }
}
