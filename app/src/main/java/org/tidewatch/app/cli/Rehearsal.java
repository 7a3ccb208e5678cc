package org.tidewatch.app.cli;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.scorer.engine.PreparedFiles;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.embedded.Binaries;
import org.tidewatch.sink.embedded.EmbeddedPostgres;
import org.tidewatch.web.WebServer;

/**
 * A tiny replay that the build runs while Java notes which classes are loaded. The launcher maps the resulting archive
 * instead of loading and verifying them at every start. It also leaves what is {@link PreparedFiles}.
 */
final class Rehearsal {
    private Rehearsal() {}

    static void run(Path prepared) throws IOException {
        Path folder = Files.createTempDirectory("tidewatch-rehearsal");
        try {
            var rows = new ArrayList<>(List.of("id,user,created_at,text"));
            var first = LocalDate.of(2024, 1, 1);
            first.datesUntil(first.plusDays(20)).forEach(day -> rows.add("1,a," + day + "T12:00:00Z,rain &amp; @b"));
            String posts = Files.write(folder.resolve("posts.csv"), rows).toString();
            Path state = folder.resolve("state");
            command("replay", posts, "--topic", "t=rain", "--out", posts + ".out", "--data", state.toString());
            PreparedFiles.record(prepared, useTheModel(folder, posts));
            File server = Binaries.unpackedIn(prepared).resolveSibling("").toFile();
            // Another user may run this build.
            server.setReadable(true, false);
            server.setExecutable(true, false);
            associate(folder);
            embedUsers(folder, state);
            command("--help");
            serve(state);
        } finally {
            FileUtils.deleteDirectory(folder.toFile());
        }
    }

    private static Runnable useTheModel(Path folder, String posts) throws IOException {
        var rows = new ArrayList<>(List.of("text,label"));
        for (int row = 0; row < 40; row++) {
            rows.add(row % 2 == 0 ? "rain " + row + ",wet" : "sun " + row + ",dry");
        }
        String labelled = Files.write(folder.resolve("labelled.csv"), rows).toString();
        String words = Files.write(folder.resolve("words.txt"), List.of("rain", "warm sun"))
                .toString();
        String signal = folder.resolve("weather.json").toString();
        return () -> {
            command("train", labelled, "--folds=2", "--out=" + labelled + ".out", "--save=" + signal);
            command("score", posts, "--signal=" + signal);
            command("dictionary", words, "--seeds=rain,storm");
            command("axis", "--word-file=" + words);
            command("zero-shot", words, "--label=wet", "--label=dry");
            command("explain", "--file=" + words, "--json");
            command("explain", "warm sun");
        };
    }

    private static void associate(Path folder) throws IOException {
        var rows = new ArrayList<>(List.of("date,a,b"));
        for (int day = 0; day < 40; day++) {
            rows.add(LocalDate.of(2024, 1, 1).plusDays(day) + "," + day * day % 11 + ".5," + day * day % 13);
        }
        String days = Files.write(folder.resolve("days.csv"), rows).toString();
        command("associate", days, days, "--signal", "a", "--outcome", "b", "--plot", days + ".html");
        command("associate", days, days, "--signal", "a", "--outcome", "b", "--arma", "1,0");
    }

    private static void embedUsers(Path folder, Path state) throws IOException {
        var rows = new ArrayList<>(List.of("user,created_at,side,text"));
        for (int post = 0; post < 100; post++) {
            rows.add("a" + post % 20 + ",2024-01-01," + post % 2 + ",w" + post % 4 + " @a" + post / 5);
        }
        String posts = Files.write(folder.resolve("authors.csv"), rows).toString();
        command(
                "embed-users",
                posts,
                "--views=lsa,lda,node2vec,word2vec,doc2vec,nmf",
                "--cohorts=2",
                "--probe=side",
                "--repeats=1",
                "--out=" + posts + ".out",
                "--data=" + state);
    }

    private static void command(String... arguments) {
        var quiet = new PrintWriter(Writer.nullWriter());
        TidewatchCommand.commandLineFor(arguments).setOut(quiet).setErr(quiet).execute(arguments);
    }

    private static void serve(Path state) throws IOException {
        try (var folder = StateFolder.open(state);
                var postgres = EmbeddedPostgres.start(folder.resolve(StateFolder.POSTGRES));
                var store = Store.open(postgres.database());
                var web = WebServer.start(store, 0, folder.secret(StateFolder.DASHBOARD))) {
            URI.create(web.link(""))
                    .resolve("/api/v1/datasets")
                    .toURL()
                    .openStream()
                    .close();
        } catch (TidewatchException e) {
            // The build needs no database; a start is only slower for the classes that were missed.
            System.err.println("The rehearsal was cut short: " + e.getMessage());
        }
    }
}
