package org.tidewatch.app.cli.research.users;

import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tidewatch.app.cli.io.OutputFile;
import org.tidewatch.app.cli.io.TidyCsv;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.authors.CohortFile;
import org.tidewatch.research.plot.Plot;
import org.tidewatch.research.users.Cohorts;
import org.tidewatch.research.users.Covariates;
import org.tidewatch.research.users.Probe;
import org.tidewatch.research.users.Tuning;
import org.tidewatch.research.users.UserEmbedding;
import org.tidewatch.research.users.UserStudy;
import org.tidewatch.research.users.UserVectors;
import org.tidewatch.research.users.corpus.Profile;
import org.tidewatch.research.users.settings.Fusion;
import org.tidewatch.research.users.settings.View;
import org.tidewatch.research.users.views.Topic;

/** The folder of a study's results. Users are in the order of their pseudonyms, which says nothing about them. */
final class UserFiles {
    private static final String COHORTS = "cohorts.csv";
    private static final String COHORT_WORDS = "cohort-words.csv";
    private static final String TOPICS = "topics.csv";
    private static final String CHANGE = "change.csv";
    private static final String PROBE = "probe.csv";
    private static final String WEIGHTS = "weights.csv";
    private static final String PLOT = "plot.html";
    private static final String WHOLE = ".csv";
    private static final String BY_PERIOD = "-by-period.csv";

    private final Path folder;
    private final PrintWriter out;
    private final List<String> written = new ArrayList<>();

    /** Fails unless every file that a study may write can be written. The folder is made only when there are results. */
    UserFiles(Path folder, List<Path> inputs, PrintWriter out) {
        this.folder = folder;
        this.out = out;
        if (Files.isDirectory(folder)) {
            OutputFile.requireWritable(inputs, allNames().map(this::file).toArray(OutputFile[]::new));
        } else if (Files.exists(folder)) {
            throw new TidewatchException("--out " + folder + ": is a file; name a folder");
        } else {
            OutputFile.requireWritable(inputs, new OutputFile("--out", folder));
        }
    }

    void write(UserEmbedding embedding, Covariates covariates, LongFunction<String> pseudonymOf, String key) {
        UserStudy study = embedding.study();
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw new TidewatchException("--out " + folder + ": could not be made: " + e.getMessage(), e);
        }
        List<Profile> rows = study.population().rows();
        List<String> names =
                rows.stream().map(row -> pseudonymOf.apply(row.account())).toList();
        List<Integer> order = IntStream.range(0, rows.size())
                .boxed()
                .sorted(Comparator.comparing(names::get))
                .toList();
        List<Integer> users = order.stream()
                .filter(row -> row < study.population().users().size())
                .toList();
        List<Integer> periods =
                order.stream().filter(row -> rows.get(row).period() != null).toList();
        for (UserVectors space : embedding.spaces()) {
            writeVectors(space, false, users, rows, names, covariates);
            if (!periods.isEmpty()) {
                writeVectors(space, true, periods, rows, names, covariates);
            }
        }
        if (!study.topics().isEmpty()) {
            writeTopics(study.topics());
        }
        if (!study.cohorts().list().isEmpty()) {
            writeCohorts(study.cohorts(), pseudonymOf, key);
        }
        if (!periods.isEmpty()) {
            table(
                    CHANGE,
                    List.of("group", "period", "users", "distance"),
                    csv -> study.drift()
                            .forEach(drift -> csv.row(drift.group(), drift.period(), drift.users(), drift.distance())));
        }
    }

    void write(Probe probe, List<Probe.Result> results) {
        List<String> header = List.of(
                "view", "users", "with_vector", "accuracy", "low", "high", "sd", "balanced_accuracy", "baseline");
        table(
                PROBE,
                header,
                csv -> results.forEach(result -> csv.row(
                        result.space(),
                        probe.users(),
                        result.covered(),
                        result.accuracy().value(),
                        result.accuracy().low(),
                        result.accuracy().high(),
                        result.deviation(),
                        result.balanced(),
                        probe.baseline())));
    }

    void write(Tuning tuning) {
        table(
                WEIGHTS,
                List.of("view", "weight"),
                csv -> tuning.weights().forEach((view, weight) -> csv.row(view, weight)));
    }

    void write(Plot plot) {
        file(PLOT).write(plot::writeTo);
        written.add(PLOT);
    }

    void report() {
        out.println("Written to " + folder + ": " + String.join(", ", written));
        List<String> stale = allNames()
                .filter(name -> !written.contains(name) && Files.exists(folder.resolve(name)))
                .toList();
        if (!stale.isEmpty()) {
            out.println("Left from an earlier run, which they belong to: " + String.join(", ", stale));
        }
    }

    private void writeVectors(
            UserVectors space,
            boolean byPeriod,
            List<Integer> chosen,
            List<Profile> rows,
            List<String> names,
            Covariates covariates) {
        var header = new ArrayList<>(byPeriod ? List.of("user", "period", "posts") : List.of("user", "posts"));
        header.addAll(covariates.header());
        IntStream.rangeClosed(1, space.dimensions()).forEach(dimension -> header.add("d" + dimension));
        table(
                space.name() + (byPeriod ? BY_PERIOD : WHOLE),
                header,
                csv -> chosen.stream().filter(space::has).forEach(row -> {
                    var cells = new ArrayList<Object>(List.of(names.get(row)));
                    Optional.ofNullable(rows.get(row).period()).ifPresent(cells::add);
                    cells.add(rows.get(row).posts());
                    covariates.of(rows.get(row).account()).forEach(cell -> cells.add(new TidyCsv.Copied(cell)));
                    for (int dimension = 0; dimension < space.dimensions(); dimension++) {
                        // Rounded here, as finding the shortest digits of so many doubles would take seconds.
                        cells.add(BigDecimal.valueOf(Math.round(space.value(row, dimension) * 1e6), 6));
                    }
                    csv.row(cells.toArray());
                }));
    }

    private void writeTopics(Map<View, List<Topic>> byView) {
        table(
                TOPICS,
                List.of("view", "dimension", "word", "probability"),
                csv -> byView.forEach((view, topics) -> {
                    for (int topic = 0; topic < topics.size(); topic++) {
                        for (Topic.Word word : topics.get(topic).words()) {
                            csv.row(view.id(), "d" + (topic + 1), word.word(), word.weight());
                        }
                    }
                }));
    }

    private void writeCohorts(Cohorts cohorts, LongFunction<String> pseudonymOf, String key) {
        var byUser = new TreeMap<String, String>();
        cohorts.byAccount().forEach((account, cohort) -> byUser.put(pseudonymOf.apply(account), cohort));
        table(COHORTS, CohortFile.COLUMNS, csv -> byUser.forEach((user, cohort) -> csv.row(user, cohort, key)));
        table(
                COHORT_WORDS,
                List.of("cohort", "users", "word", "weight"),
                csv -> cohorts.list()
                        .forEach(cohort -> cohort.words()
                                .forEach(word -> csv.row(cohort.name(), cohort.users(), word.word(), word.weight()))));
    }

    private void table(String name, List<String> header, Consumer<TidyCsv> rows) {
        TidyCsv.write(file(name), out, header, rows);
        written.add(name);
    }

    private OutputFile file(String name) {
        return new OutputFile("--out", folder.resolve(name));
    }

    private static Stream<String> allNames() {
        Stream<String> spaces = Stream.concat(
                Arrays.stream(View.values()).map(View::id),
                Arrays.stream(Fusion.values()).map(Fusion::id));
        return Stream.concat(
                spaces.flatMap(space -> Stream.of(space + WHOLE, space + BY_PERIOD)),
                Stream.of(TOPICS, COHORTS, COHORT_WORDS, CHANGE, PROBE, WEIGHTS, PLOT));
    }
}
