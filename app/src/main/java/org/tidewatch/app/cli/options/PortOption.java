package org.tidewatch.app.cli.options;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.access.WebSettings;
import org.tidewatch.core.settings.SettingsFile;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.replay.Choices;
import org.tidewatch.runtime.work.StoredQueue;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.sink.Store;
import org.tidewatch.stream.job.SharedScorer;
import org.tidewatch.web.WebServer;
import org.tidewatch.web.data.ReplayDefaults;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

public final class PortOption {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    private @Nullable Integer port;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The dashboard's port, if it is free. Default: web.port, or 8480.")
    void port(int chosen) {
        if (chosen < 0 || chosen > 65_535) {
            throw new ParameterException(command.commandLine(), "--port must be from 0 to 65535");
        }
        port = chosen;
    }

    public WebSettings settings(DataOption data) {
        return port == null ? data.web() : data.web().withPort(port);
    }

    /** Requests to score share the model, and its cores, with a pipeline that has the same settings. */
    public WebServer serve(Store store, DataOption data, @Nullable ScorerSettings scoring) {
        ScorerSettings whole = scoring != null ? scoring : ScorerSettings.defaults();
        ScorerSettings quick = whole.withoutSlowSignals();
        return WebServer.start(
                store,
                new StoredQueue(data.installation(), store),
                new ReplayDefaults(Choices.of(quick), SettingsFile.loadPlaces(data.settingsFile())),
                settings(data),
                data.secret(StateFolder.DASHBOARD),
                opener(quick),
                quick.equals(whole) ? null : opener(whole));
    }

    /** For the dashboard of a run, whose slow signals are for its posts alone. */
    public WebServer serveBeside(Store store, DataOption data, @Nullable ScorerSettings scoring) {
        return serve(store, data, scoring == null ? null : scoring.withoutSlowSignals());
    }

    private static Supplier<Scorer> opener(ScorerSettings scoring) {
        return () -> new RawTextScorer(SharedScorer.acquire(scoring));
    }
}
