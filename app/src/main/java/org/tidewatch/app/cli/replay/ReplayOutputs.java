package org.tidewatch.app.cli.replay;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.OutputFile;
import org.tidewatch.app.cli.io.TableFormat;
import org.tidewatch.app.cli.options.DataSetName;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.export.Exports;
import org.tidewatch.sink.series.StoredDataSet;

/**
 * The files that a replay was asked to write.
 *
 * @param alsoBy the dimensions whose series they hold too
 */
record ReplayOutputs(
        @Nullable OutputFile signals,
        @Nullable OutputFile alerts,
        @Nullable OutputFile themes,
        @Nullable OutputFile manifest,
        Set<Dimension> alsoBy) {
    void requireWritable(List<Path> inputs) {
        OutputFile.requireWritable(inputs, signals, alerts, themes, manifest);
    }

    boolean useStandardOutput() {
        return Stream.of(signals, alerts, themes, manifest).anyMatch(file -> file != null && file.isStandardOutput());
    }

    void write(Store store, DataSet dataSet) {
        StoredDataSet stored = DataSetName.find(store, dataSet.id());
        var exports = new Exports(store, stored, alsoBy);
        if (signals != null) {
            TableFormat.of(signals.path()).write(exports.replaySignals(), signals, false);
        }
        if (alerts != null) {
            TableFormat.of(alerts.path()).write(exports.replayAlerts(), alerts, false);
        }
        if (themes != null) {
            TableFormat.of(themes.path()).write(exports.replayThemes(), themes, false);
        }
        if (manifest != null) {
            manifest.write(writer -> writer.write(DataSetName.manifestOf(store, stored)));
        }
    }
}
