package org.tidewatch.app.cli.options;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.series.StoredDataSet;
import picocli.CommandLine.Parameters;

/** The data set that a command is about. */
public final class DataSetName {
    @Parameters(
            arity = "0..1",
            paramLabel = "NAME",
            description = "A data set's name or id. It may be left out if there is only one.")
    private @Nullable String name;

    public StoredDataSet in(Store store) {
        if (name != null) {
            return find(store, name);
        }
        List<StoredDataSet> all = store.dataSets().list();
        if (all.size() != 1) {
            throw new TidewatchException(
                    all.isEmpty()
                            ? "There is no data set yet."
                            : "There are " + all.size() + " data sets. Name one; 'tidewatch datasets' lists them.");
        }
        return all.get(0);
    }

    public static StoredDataSet find(Store store, String nameOrId) {
        return store.dataSets()
                .findByName(nameOrId)
                .or(() -> store.dataSets().find(nameOrId))
                .orElseThrow(() -> new TidewatchException(
                        "There is no data set '" + nameOrId + "'. 'tidewatch datasets' lists them."));
    }

    public static String manifestOf(Store store, StoredDataSet stored) {
        return store.dataSets()
                .manifestOf(stored.dataSet().id())
                .orElseThrow(() -> new TidewatchException(
                        "'" + stored.dataSet().name() + "' has no manifest. A replay records one when it finishes."));
    }
}
