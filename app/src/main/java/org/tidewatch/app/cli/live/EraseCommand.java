package org.tidewatch.app.cli.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.Pseudonyms;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.live.LastRecipe;
import org.tidewatch.runtime.live.Live;
import org.tidewatch.runtime.pipeline.StoreBinding;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.evidence.Erasures;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "erase", description = "Removes an account's or a post's stored text, and corrects the open buckets.")
public final class EraseCommand implements Callable<Integer> {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--account",
            paramLabel = "ID",
            description = "The platform's id of an account, such as did:plc:..., not its handle.")
    private List<String> accounts = new ArrayList<>();

    @Option(names = "--post", paramLabel = "ID", description = "The platform's id of a post, such as at://...")
    private List<String> posts = new ArrayList<>();

    @Mixin
    private DataOption data;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (accounts.isEmpty() && posts.isEmpty()) {
            throw new ParameterException(spec.commandLine(), "Name what to erase with --account or --post");
        }
        Begun begun = begin();
        int erased = begun.fromSamples();
        if (begun.request().isEmpty() || erased > 0) {
            spec.commandLine().getOut().println("Posts taken out of the samples of replays: " + erased);
        }
        if (begun.request().isPresent()) {
            int live = awaitAnswer(begun.request().getAsLong());
            spec.commandLine().getOut().println("Posts taken out of the open counts and the stored text: " + live);
            erased += live;
        }
        if (erased == 0) {
            spec.commandLine()
                    .getErr()
                    .println("No stored post has that id. Check that it is written as docs/privacy.md says.");
        }
        return ExitCode.OK;
    }

    /** Samples are erased at once. Live data, if there is any, is erased by a request to its run. */
    private record Begun(int fromSamples, OptionalLong request) {}

    private Begun begin() {
        var noData = new TidewatchException(data.place() + " holds no live data and no replay. Name the state folder"
                + " with --data, or its settings with --config.");
        if (!data.hasStore()) {
            throw noData;
        }
        try (var access = data.openStore()) {
            Store store = access.store();
            boolean live = store.collection().clocksOf(DataSet.LIVE.id()).isPresent();
            if (!live && store.dataSets().idsOf(DataSet.Kind.REPLAY).isEmpty()) {
                throw noData;
            }
            String secret = data.secret(StateFolder.PSEUDONYMS);
            Pseudonyms pseudonyms = live
                    ? StoreBinding.pseudonymsOf(store, DataSet.LIVE, secret)
                    : new Pseudonyms(secret.getBytes(UTF_8));
            List<String> postIds =
                    posts.stream().map(String::strip).map(pseudonyms::ofPost).toList();
            List<String> authors = accounts.stream()
                    .map(String::strip)
                    .map(pseudonyms::ofAuthor)
                    .toList();
            return new Begun(
                    store.evidence().eraseFromSamples(postIds, authors),
                    live
                            ? OptionalLong.of(store.erasures().submit(DataSet.LIVE.id(), postIds, authors))
                            : OptionalLong.empty());
        }
    }

    private int awaitAnswer(long request) throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (data.cluster().postgres() != null || StateFolder.isInUse(data.folder())) {
            try (var access = data.openStore()) {
                OptionalInt erased = access.store().erasures().takeAnswer(request);
                if (erased.isPresent()) {
                    return erased.getAsInt();
                }
            }
            if (Instant.now().isAfter(deadline)) {
                throw new TidewatchException("The request is saved but not done yet: the live run is behind, or is not"
                        + " running. It carries the request out as soon as it can.");
            }
            Thread.sleep(1_000);
        }
        // No run is there to do it, so this command becomes one for as long as it takes.
        try (var folder = data.open();
                var services = new Services(folder)) {
            Erasures requests = services.store().erasures();
            new Live(services, LastRecipe.idleRun(folder))
                    .runUntil(() -> requests.unanswered(DataSet.LIVE.id()).isEmpty());
            return requests.takeAnswer(request).orElseThrow();
        }
    }
}
