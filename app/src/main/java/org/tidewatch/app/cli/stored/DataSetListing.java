package org.tidewatch.app.cli.stored;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TreeMap;
import org.tidewatch.app.cli.replay.ReplaySummary;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.time.Span;
import org.tidewatch.runtime.provenance.Manifest;
import org.tidewatch.runtime.provenance.ManifestJson;
import org.tidewatch.runtime.replay.ReplayResults;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.series.DataSetState;
import org.tidewatch.sink.series.StoredDataSet;

/** Stored data sets, as text. */
final class DataSetListing {
    private static final String ROW = "%-26s  %-17s  %-24s  %13s  %s%n";

    private DataSetListing() {}

    static void printAll(List<StoredDataSet> all, PrintWriter out) {
        out.printf(ROW, "ID", "KIND", "DAYS", "POSTS", "NAME");
        for (StoredDataSet stored : all) {
            out.printf(
                    ROW,
                    stored.dataSet().id(),
                    kindOf(stored),
                    daysOf(stored),
                    String.format(Locale.ROOT, "%,d", stored.accounts().getOrDefault(Outcome.COUNTED, 0L)),
                    stored.dataSet().name());
        }
    }

    static void printOne(Store store, StoredDataSet stored, PrintWriter out) {
        String id = stored.dataSet().id();
        out.println("Data set: " + stored.dataSet().name());
        out.println("Id: " + id);
        out.println("Kind: " + kindOf(stored));
        out.println("Days: " + daysOf(stored) + " (" + stored.zone() + ")");
        for (SeriesVersion version : stored.versions()) {
            String query = version.query().isEmpty() ? "" : " = " + version.query();
            out.println("Topic: " + version.topic() + query + " (version " + version.id() + ")");
        }
        ReplaySummary.printAccounts(stored.accounts(), out);
        ReplaySummary.printAlerts(ReplayResults.alertsOf(store, id), out);
        store.dataSets().manifestOf(id).map(ManifestJson::parse).ifPresent(manifest -> print(manifest, out));
    }

    private static void print(Manifest manifest, PrintWriter out) {
        Manifest.Model model = manifest.model();
        out.println("Finished: " + manifest.finished() + ", by Tidewatch " + manifest.tidewatch());
        out.println("Model: " + (model == null ? "none" : model.fingerprint()));
        if (model != null) {
            new TreeMap<>(model.choices())
                    .forEach((task, choices) -> choices.forEach(choice -> out.println("Model for " + task.id() + ": "
                            + choice.model() + (choice.screen() == null ? "" : " after " + choice.screen()))));
            new TreeMap<>(model.signalVersions())
                    .forEach((name, version) -> out.println("Signal " + name + ": " + version));
        }
        if (manifest.languageIdentifier() != null) {
            out.println("Language identifier: " + manifest.languageIdentifier());
        }
        out.println("Settings: " + manifest.settingsSha256());
        out.println("Results: " + manifest.results().sha256());
        for (Manifest.Input input : manifest.inputs()) {
            out.println("Input: " + Objects.requireNonNullElse(input.sha256(), "(changed while read)") + " "
                    + input.name());
        }
    }

    private static String kindOf(StoredDataSet stored) {
        DataSet.Kind kind = stored.dataSet().kind();
        boolean unfinished = kind == DataSet.Kind.REPLAY && stored.state() != DataSetState.DONE;
        boolean drill = kind == DataSet.Kind.REPLAY && stored.synthetic();
        return (unfinished ? "unfinished " : "")
                + (drill ? "synthetic " : "")
                + kind.name().toLowerCase(Locale.ROOT);
    }

    private static String daysOf(StoredDataSet stored) {
        Span days = stored.days();
        return days == null
                ? "none yet"
                : stored.calendar().dateOf(days.from()) + " to "
                        + stored.calendar().dateOf(days.to() - 1);
    }
}
