package org.tidewatch.app.cli.stored;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.FileFormat;
import org.tidewatch.app.cli.io.OutputFile;
import org.tidewatch.app.cli.io.WorkDisplay;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.DataSetName;
import org.tidewatch.app.cli.options.PortOption;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.work.DeleteRequest;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.replay.DeleteWork;
import org.tidewatch.runtime.work.Host;
import org.tidewatch.runtime.work.WorkClient;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.series.StoredDataSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "datasets", description = "Lists, shows, opens and deletes data sets, also while 'run' is running.")
public final class DataSetsCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private DataOption data;

    @Override
    public Integer call() {
        list(data);
        return ExitCode.OK;
    }

    @Command(description = "Lists the data sets, newest first. This is the default.")
    void list(@Mixin DataOption chosen) {
        DataOption folder = chosen.or(data);
        List<StoredDataSet> all = List.of();
        if (folder.hasStore()) {
            try (var access = folder.openStore()) {
                all = access.store().dataSets().list();
            }
        }
        if (all.isEmpty()) {
            spec.commandLine().getErr().println(folder.place() + " holds no data set.");
        } else {
            DataSetListing.printAll(all, stdout());
        }
    }

    @Command(description = "Shows a data set's topics, days, inputs and manifest.")
    void show(
            @Mixin DataSetName name,
            @Option(names = "--json", description = "Prints a replay's manifest instead.") boolean json,
            @Option(names = "--manifest", paramLabel = "FILE", description = "Also writes a replay's manifest.")
                    @Nullable
                    Path manifest,
            @Mixin DataOption chosen) {
        OutputFile file = OutputFile.ifNamed("--manifest", manifest, FileFormat.JSON);
        OutputFile.requireWritable(List.of(), file);
        try (var access = chosen.or(data).openStore()) {
            Store store = access.store();
            StoredDataSet stored = name.in(store);
            if (file != null) {
                file.write(writer -> writer.write(DataSetName.manifestOf(store, stored)));
            }
            if (json) {
                stdout().print(DataSetName.manifestOf(store, stored));
            } else {
                DataSetListing.printOne(store, stored, stdout());
            }
        }
    }

    @Command(description = "Serves the dashboard on a stored data set, until stopped.")
    void open(@Mixin DataSetName name, @Mixin PortOption port, @Mixin DataOption chosen) {
        DataOption folder = chosen.or(data);
        folder.requireStore();
        try (var client = new WorkClient(folder.installation(), Host.SERVER)) {
            String id = name.in(client.store()).dataSet().id();
            client.serve();
            try (var web = port.serve(client.store(), folder, null)) {
                stdout().println("Dashboard: " + web.link(id));
                spec.commandLine().getErr().println("The dashboard stays open. Stop with Ctrl-C.");
                Resources.awaitStop();
            }
        }
    }

    @Command(description = "Deletes a replay or the demo, with its series, alerts and manifest.")
    void delete(
            @Parameters(paramLabel = "NAME", description = "A data set's name or id.") String name,
            @Mixin DataOption chosen) {
        DataOption folder = chosen.or(data);
        StoredDataSet stored;
        try (var access = folder.openStore()) {
            stored = DataSetName.find(access.store(), name);
            if (stored.dataSet().kind() == DataSet.Kind.LIVE) {
                throw new TidewatchException("'" + name + "' is live data, which the state folder's cursors, recording"
                        + " and settings rest on. To be rid of it, stop 'run' and remove " + folder.place() + ".");
            }
            if (!DeleteWork.deleteIfFinished(access.store(), stored.dataSet().id())) {
                try (var client = new WorkClient(folder.installation(), Host.COMMAND)) {
                    new WorkDisplay(spec.commandLine().getErr()).run(client, new DeleteRequest(stored.dataSet()));
                }
            }
        }
        stdout().println("Deleted '" + stored.dataSet().name() + "'.");
    }

    private PrintWriter stdout() {
        return spec.commandLine().getOut();
    }
}
