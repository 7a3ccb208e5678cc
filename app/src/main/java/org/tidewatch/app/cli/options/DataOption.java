package org.tidewatch.app.cli.options;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.Log;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.access.WebSettings;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.core.settings.SettingsFile;
import org.tidewatch.runtime.embedded.Installation;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.embedded.StoreOnly;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Where the installation is: its state folder, and the services that the settings file puts outside it. */
public final class DataOption {
    static final String CONFIG = "--config";
    static final String DEFAULT_CONFIG = "${env:TIDEWATCH_CONFIG}";

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            defaultValue = "${env:TIDEWATCH_DATA:-${env:HOME:-${sys:user.home}}/.tidewatch}",
            description = "The state folder. Default: TIDEWATCH_DATA, or ~/.tidewatch.")
    private Path folder = Path.of("");

    private @Nullable ClusterSettings cluster;
    private @Nullable WebSettings web;

    /** Gives {@code --config} to each command that has {@code --data}. Those that read all of the file have it already. */
    public static CommandLine addConfigTo(CommandLine command) {
        CommandSpec spec = command.getCommandSpec();
        if (spec.findOption("--data") != null && spec.findOption(CONFIG) == null) {
            spec.addOption(OptionSpec.builder(CONFIG)
                    .paramLabel("FILE")
                    .type(Path.class)
                    .defaultValue(DEFAULT_CONFIG)
                    .description(
                            "A settings file, of which only %s'cluster' and 'web' are read. Default: TIDEWATCH_CONFIG."
                                    .formatted((spec.findOption("--dry-run") != null ? "'topics', " : "")
                                            + (spec.findOption("--home") != null || spec.findOption("--port") != null
                                                    ? "'places', "
                                                    : "")))
                    .build());
        }
        command.getSubcommands().values().forEach(DataOption::addConfigTo);
        return command;
    }

    public Path folder() {
        return folder;
    }

    /** For a subcommand, before or after whose name the option may stand. */
    public DataOption or(DataOption ofParent) {
        return command.commandLine().getParseResult().hasMatchedOption("--data") ? this : ofParent;
    }

    public ClusterSettings cluster() {
        if (cluster == null) {
            cluster = SettingsFile.loadCluster(settingsFile(), System.getenv());
        }
        return cluster;
    }

    WebSettings web() {
        if (web == null) {
            web = SettingsFile.loadWeb(settingsFile(), System.getenv());
        }
        return web;
    }

    public String secret(String name) {
        return StateFolder.secret(folder, cluster(), name);
    }

    public boolean hasSecret(String name) {
        return StateFolder.hasSecret(folder, cluster(), name);
    }

    /** Whether there is a store to look in. */
    public boolean hasStore() {
        return cluster().postgres() != null || StoreOnly.hasDataIn(folder);
    }

    /** Names the store, for messages. */
    public String place() {
        var external = cluster().postgres();
        return external == null ? folder.toString() : external.url();
    }

    public void requireStore() {
        if (!hasStore()) {
            throw new TidewatchException(folder + " holds no data set. Name another state folder with --data.");
        }
    }

    public StoreOnly openStore() {
        requireStore();
        return openOrCreateStore();
    }

    public StoreOnly openOrCreateStore() {
        return installation().openStore();
    }

    /** The services' log goes to its folder, once this process takes that. */
    public Installation installation() {
        return new Installation(folder, cluster(), Log::sendTo);
    }

    /** The option may stand before or after a subcommand's name. */
    public @Nullable Path settingsFile() {
        Path file = command.findOption(CONFIG).getValue();
        for (var parsed = command.root().commandLine().getParseResult(); parsed != null; parsed = parsed.subcommand()) {
            if (parsed.hasMatchedOption(CONFIG)) {
                file = parsed.matchedOption(CONFIG).getValue();
            }
        }
        return file;
    }
}
