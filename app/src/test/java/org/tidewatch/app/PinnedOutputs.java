package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tidewatch.core.Digests;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Period;
import org.tidewatch.sink.export.CsvTables;
import org.tidewatch.sink.export.Exports;
import org.tidewatch.sink.export.Results;
import org.tidewatch.sink.export.Selection;
import org.tidewatch.sink.export.Table;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.web.WebServer;

/**
 * Compares all that a user can read of a data set with digests of it. Only the columns of release 0.1.0 are read, less
 * the ids of versions. The full texts are left in {@code target/pinned}, to be compared with those of another commit.
 */
final class PinnedOutputs {
    private static final Path PINNED = Path.of("src/test/resources/org/tidewatch/app/pinned");
    private static final Set<String> EXPORTED = Set.of(
            ("date hour topic signal count total authors total_authors reposts coverage stage start source language"
                            + " split observed expected upper score unit")
                    .split(" "));
    private static final String FIGURES = "coverage, count, total, share, authors, total_authors, reposts";
    private static final Map<String, String> VIEWS = Map.of(
            "report_signal", "extract(epoch from bucket_start), extract(epoch from bucket_end), stage, " + FIGURES,
            "report_series", "extract(epoch from time), status, " + FIGURES,
            "report_alert", "date, unit, observed, round(expected::numeric, 6), round(upper::numeric, 6)");

    private final LiveRig rig;
    private final StoredDataSet stored;
    private final Map<String, List<String>> outputs = new TreeMap<>();

    PinnedOutputs(LiveRig rig, String dataSet) {
        this.rig = rig;
        this.stored = rig.store().dataSets().findByName(dataSet).orElseThrow();
    }

    /** Each of {@code series} is a query for the API. */
    void assertAsIn(String name, List<String> series) throws Exception {
        readExports();
        readViews();
        readApi(series);
        outputs.put(
                "results", List.of(Results.withEveryZero(rig.store(), stored).sha256()));

        Path texts = Files.createDirectories(Path.of("target", "pinned", name));
        var digests = new ArrayList<String>();
        for (var output : outputs.entrySet()) {
            List<String> lines = output.getValue();
            Files.write(texts.resolve(output.getKey()), lines);
            digests.add(output.getKey() + " " + lines.size() + " " + Digests.shortId(lines.toArray(String[]::new)));
        }
        Files.write(texts.resolveSibling(name + ".txt"), digests);
        assertThat(digests).isEqualTo(Files.readAllLines(PINNED.resolve(name + ".txt")));
    }

    private void readExports() throws IOException {
        var exports = new Exports(rig.store(), stored);
        for (Grain grain : Grain.values()) {
            var selection = new Selection(grain, Period.ALWAYS, Set.of(), Set.of());
            outputs.put("export-" + grain.id(), linesOf(exports.signals(selection)));
            outputs.put("alerts-" + grain.id(), linesOf(exports.alerts(selection)));
        }
    }

    /** Only cells of newer columns have a comma, and so quotes. */
    private static List<String> linesOf(Table<?> table) throws IOException {
        var csv = new StringWriter();
        CsvTables.write(table, csv);
        List<String[]> rows = csv.toString()
                .lines()
                .map(line -> line.replaceAll("\"[^\"]*\"", "").split(",", -1))
                .toList();
        return rows.stream()
                .map(row -> IntStream.range(0, row.length)
                        .filter(column -> EXPORTED.contains(rows.get(0)[column]))
                        .mapToObj(column -> row[column])
                        .collect(Collectors.joining(",")))
                .toList();
    }

    private void readViews() throws SQLException {
        for (var view : VIEWS.entrySet()) {
            String query =
                    "select (topic, signal, grain, source, language, split, %s)::text from %s where data_set = ?";
            List<String> lines = rig.query(
                    query.formatted(view.getValue(), view.getKey()),
                    stored.dataSet().name());
            outputs.put(view.getKey(), lines.stream().sorted().toList());
        }
    }

    private void readApi(List<String> series) throws IOException {
        String id = stored.dataSet().id();
        try (var web = WebServer.start(rig.store(), 0, "token")) {
            URI link = URI.create(web.link(id));
            for (Grain grain : Grain.values()) {
                var lines = new ArrayList<String>();
                for (String one : series) {
                    String query = "%s&%s&signal=posts&grain=%s".formatted(link.getRawQuery(), one, grain.id());
                    try (var body =
                            link.resolve("/api/v1/signals?" + query).toURL().openStream()) {
                        new ObjectMapper().readTree(body).get("points").forEach(point -> lines.add(lineOf(one, point)));
                    }
                }
                outputs.put("api-" + grain.id(), lines);
            }
        }
    }

    private static String lineOf(String series, JsonNode point) {
        Stream<JsonNode> frame =
                Stream.of("start", "end", "status", "stage", "coverage").map(point::path);
        Stream<JsonNode> figures = Stream.of("count", "total", "authors", "total_authors", "reposts")
                .map(point.at("/signals/posts")::path);
        return series + Stream.concat(frame, figures).map(JsonNode::asText).toList();
    }
}
