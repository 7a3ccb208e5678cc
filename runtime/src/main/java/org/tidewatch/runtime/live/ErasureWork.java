package org.tidewatch.runtime.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.work.ErasureRequest;
import org.tidewatch.ingest.Pseudonyms;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.pipeline.StoreBinding;
import org.tidewatch.runtime.work.Host;
import org.tidewatch.runtime.work.WorkContext;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.evidence.Erasures;

/** Erases posts and accounts: from the samples of replays at once, and from live data through its pipeline. */
public final class ErasureWork {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    /**
     * An erasure that has begun.
     *
     * @param live what is left to do; null if there is no live data
     */
    public record Begun(int fromSamples, @Nullable ErasureRequest live) {}

    private ErasureWork() {}

    /** Takes the platform's ids, and stores only their pseudonyms. Empty if there is no live data and no replay. */
    public static Optional<Begun> begin(Store store, String secret, List<String> posts, List<String> accounts) {
        boolean live = hasLiveData(store);
        if (!live && store.dataSets().idsOf(DataSet.Kind.REPLAY).isEmpty()) {
            return Optional.empty();
        }
        Pseudonyms pseudonyms =
                live ? StoreBinding.pseudonymsOf(store, DataSet.LIVE, secret) : new Pseudonyms(secret.getBytes(UTF_8));
        List<String> postIds =
                posts.stream().map(String::strip).map(pseudonyms::ofPost).toList();
        List<String> authors =
                accounts.stream().map(String::strip).map(pseudonyms::ofAuthor).toList();
        store.revocations().noteErasure(postIds, authors);
        return Optional.of(ofPseudonyms(store, postIds, authors, null));
    }

    /** With {@code until}, what the accounts posted later stays in the live data. */
    public static Begun ofPseudonyms(Store store, List<String> posts, List<String> accounts, @Nullable Instant until) {
        return new Begun(
                store.evidence().eraseFromSamples(posts, accounts),
                hasLiveData(store)
                        ? new ErasureRequest(store.erasures().submit(DataSet.LIVE.id(), posts, accounts, until))
                        : null);
    }

    /** With no live run to do it, the work becomes one for as long as it takes. */
    public static Boolean run(ErasureRequest request, WorkContext context) {
        Services services = context.services();
        Erasures erasures = services.store().erasures();
        if (context.host() == Host.LIVE || services.cluster().postgres() != null) {
            awaitLiveRun(erasures, request.erasure());
        } else if (!erasures.isAnswered(request.erasure())) {
            services.startEngines();
            new Live(services, LastRecipe.idleRun(services.folder(), context::notice))
                    .runUntil(() -> erasures.unanswered(DataSet.LIVE.id()).isEmpty());
        }
        return true;
    }

    private static boolean hasLiveData(Store store) {
        return store.collection().clocksOf(DataSet.LIVE.id()).isPresent();
    }

    private static void awaitLiveRun(Erasures erasures, long erasure) {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!erasures.isAnswered(erasure)) {
            if (Instant.now().isAfter(deadline)) {
                throw new TidewatchException("The request is saved but not done yet: the live run is behind, or is not"
                        + " running. It carries the request out as soon as it can.");
            }
            Resources.pause(Duration.ofMillis(200));
        }
    }
}
