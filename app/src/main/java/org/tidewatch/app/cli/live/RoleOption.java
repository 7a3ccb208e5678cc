package org.tidewatch.app.cli.live;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.runtime.live.Role;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

final class RoleOption {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--role",
            paramLabel = "ROLE",
            split = ",",
            description =
                    "Runs only these: ingest, job, alerts, sink or web. Other processes run the rest. Default: all.")
    private List<Role> chosen = new ArrayList<>();

    /** Refuses a part of the work where no other process could do the rest. */
    Set<Role> roles(ClusterSettings cluster) {
        if (chosen.isEmpty() || chosen.containsAll(Role.ALL)) {
            return Role.ALL;
        }
        var missing = new ArrayList<String>();
        if (cluster.kafka() == null) {
            missing.add("cluster.kafka");
        }
        if (cluster.postgres() == null) {
            missing.add("cluster.postgres");
        }
        if (cluster.secret() == null) {
            missing.add("cluster.secret");
        }
        if (cluster.checkpoints() == null) {
            missing.add("cluster.checkpoints");
        }
        if (!missing.isEmpty()) {
            throw new ParameterException(
                    command.commandLine(),
                    "--role needs what the processes share. Add to the settings: " + String.join(", ", missing));
        }
        return Set.copyOf(chosen);
    }
}
