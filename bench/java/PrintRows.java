import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.logging.LogManager;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.time.Grain;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.embedded.EmbeddedPostgres;
import org.tidewatch.sink.series.StoredDataSet;

/** Prints every stored row of a state folder's newest data set, without the zeros that an export would add. */
final class PrintRows {
    public static void main(String[] arguments) throws Exception {
        LogManager.getLogManager().reset();
        try (var folder = StateFolder.open(Path.of(arguments[0]));
                var postgres = EmbeddedPostgres.start(folder.resolve(StateFolder.POSTGRES));
                var store = Store.open(postgres.database());
                var out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8)))) {
            StoredDataSet stored = store.dataSets().list().get(0);
            var topics = new HashMap<String, String>();
            stored.versions().forEach(version -> topics.put(version.id(), version.topic()));
            for (Grain grain : Grain.values()) {
                store.signals().forEachStored(
                        stored.dataSet().id(),
                        grain,
                        coverage -> {},
                        row -> out.println(lineOf(topics.get(row.series().version()), row)));
            }
        }
    }

    private static String lineOf(String topic, SignalRow row) {
        Amount posts = row.amountOf("posts");
        return row.bucket().grain().id() + " " + row.bucket().start() / 1000 + " " + topic + " "
                + row.series().slice().language() + " " + row.series().slice().split() + " "
                + posts.count() + " " + posts.authors() + " " + row.population().count();
    }
}
