package org.tidewatch.scorer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tidewatch.scorer.Checkpoints.tiny;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.scorer.MockHub.Request;
import org.tidewatch.scorer.hub.Snapshot;

class HubTest extends HubFixture {
    private static final String MODEL = "lab/tiny";
    private static final String POOLING = "1_Pooling/config.json";
    private static final String WEIGHTS = "model.safetensors";

    @BeforeEach
    void publish() {
        hub.models.put(MODEL, tiny("bert"));
    }

    @Test
    void filesLandInTheStandardCacheAndACommitNeedsNoNetworkAgain() throws IOException {
        ModelFacts facts = fetch(MODEL);
        hub.requests.clear();

        assertThat(facts.name()).isEqualTo(MODEL + "@" + hub.main);
        assertThat(cached().resolve("refs/main")).hasContent(hub.main);
        assertThat(snapshot().resolve(WEIGHTS))
                .hasSameBinaryContentAs(tiny("bert").resolve(WEIGHTS));
        assertThat(Files.readSymbolicLink(snapshot().resolve(WEIGHTS)))
                .isEqualTo(Path.of("../../blobs", facts.checksums().get(WEIGHTS)));
        assertThat(cached().resolve(".no_exist/" + hub.main + "/tokenizer.json"))
                .exists();
        assertThat(fetch(facts.name())).isEqualTo(facts);
        assertThat(hub.requests).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"HF_HUB_CACHE, ''", "HF_HOME, hub", "XDG_CACHE_HOME, huggingface/hub"})
    void variableMovesTheCache(String variable, String within) {
        environment.put(variable, "~/elsewhere");

        fetch(MODEL);

        assertThat(home.resolve("elsewhere").resolve(within).resolve("models--lab--tiny"))
                .isDirectory();
    }

    @Test
    void branchIsFollowedAndUnchangedFilesAreNotFetchedTwice() {
        fetch(MODEL);
        hub.main = "b".repeat(40);
        hub.requests.clear();

        assertThat(fetch(MODEL + "@refs/pr/7").name()).endsWith(hub.main);
        assertThat(hub.requests.get(0).path()).contains("/resolve/refs%2Fpr%2F7/");
        assertThat(hub.requests).extracting(Request::method).containsOnly("HEAD");
    }

    @Test
    void tokenGoesToTheHubAndNotToItsStorage() throws IOException {
        Files.writeString(
                Files.createDirectories(home.resolve(".cache/huggingface")).resolve("token"), "hf_invented\n");

        fetch(MODEL);

        assertThat(hub.requests)
                .anyMatch(Request::toStorage)
                .allSatisfy(request -> assertThat(request.authorization())
                        .isEqualTo(request.toStorage() ? null : "Bearer hf_invented"));
    }

    @Test
    void brokenConnectionsAreResumed() {
        hub.bytesPerConnection = 5_000;

        fetch(MODEL);

        assertThat(ranges()).startsWith(null, "bytes=5000-", "bytes=10000-");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void nextRunContinuesAFailedDownload(boolean serverIgnoresRanges) {
        hub.storageBudget = 9_000;
        assertRefused(MODEL, "the next attempt continues");
        hub.storageBudget = Integer.MAX_VALUE;
        hub.ignoresRanges = serverIgnoresRanges;
        hub.requests.clear();

        fetch(MODEL);

        assertThat(ranges()).containsExactly("bytes=9000-");
        assertThat(snapshot().resolve(WEIGHTS))
                .hasSameBinaryContentAs(tiny("bert").resolve(WEIGHTS));
    }

    @Test
    void largeDownloadReportsItsProgress() throws IOException {
        Path folder = Files.createDirectory(home.resolve("large"));
        Files.write(folder.resolve(WEIGHTS), new byte[10_000_000]);
        hub.models.put(MODEL, folder);

        new Snapshot(MODEL, hub.main, access().hub(), notices::add).folder().require(WEIGHTS);

        assertThat(notices).hasSize(11).endsWith("Downloading model.safetensors of lab/tiny: 10 of 10 MB");
    }

    @Test
    void damagedDownloadIsNotKept() {
        hub.damages = true;
        assertRefused(MODEL, "model.safetensors of lab/tiny arrived damaged");
        hub.damages = false;

        assertThat(fetch(MODEL).checksums()).containsKey(WEIGHTS);
    }

    @ParameterizedTest
    @ValueSource(strings = {WEIGHTS, "vocab.txt", "config.json"})
    void fileThatRotsInTheCacheIsNamedAndCanBeFetchedAgain(String file) throws IOException {
        ModelFacts intact = fetch(MODEL);
        Path blob = snapshot().resolve(file).toRealPath();
        Files.writeString(blob, "x", StandardOpenOption.WRITE);

        assertRefused(MODEL, file + " in the Hub's cache is corrupt. Delete " + blob);
        Files.delete(blob);
        assertThat(fetch(MODEL)).isEqualTo(intact);
    }

    @Test
    void offlineUsesOnlyTheCache() {
        ModelFacts facts = fetch(MODEL);
        hub.requests.clear();
        environment.put("HF_HUB_OFFLINE", "yes");

        assertThat(fetch(MODEL)).isEqualTo(facts);
        assertRefused("lab/other", "tidewatch models fetch lab/other");
        assertThat(hub.requests).isEmpty();
    }

    @Test
    void mirrorIsAskedAgainForAFileThatItLacked() throws IOException {
        Path copy = Checkpoints.copy("sentence-encoder", Files.createDirectory(home.resolve("published")));
        hub.models.put(MODEL, copy);
        hub.givesBareNotFound = true;
        assertThat(fetch(MODEL).checksums()).doesNotContainKey(POOLING);
        assertThat(cached().resolve(".no_exist")).doesNotExist();

        Files.createDirectory(copy.resolve("1_Pooling"));
        Files.writeString(copy.resolve(POOLING), "{\"pooling_mode\": \"cls\"}");
        Files.setLastModifiedTime(
                cached().resolve(".not_on_mirror/" + hub.main + "/" + POOLING), FileTime.fromMillis(0));
        ModelFacts facts = fetch(MODEL);

        assertThat(facts.checksums()).containsKey(POOLING);
        environment.put("HF_HUB_OFFLINE", "1");
        assertThat(fetch(MODEL)).isEqualTo(facts);
    }

    @Test
    void offlineRefusesToGuessAPoolingThatWasNeverFetched() throws IOException {
        hub.models.put(MODEL, tiny("sentence-encoder"));
        fetch(MODEL);
        Files.delete(cached().resolve(".no_exist/" + hub.main + "/" + POOLING));
        environment.put("HF_HUB_OFFLINE", "1");

        assertRefused(MODEL, POOLING + " of lab/tiny has not been fetched");
    }

    @Test
    void failingHubLeavesTheCachedRevisionInUse() {
        ModelFacts facts = fetch(MODEL);
        hub.refusals.addAll(List.of(503, 503, 503, 503));

        assertThat(fetch(MODEL)).isEqualTo(facts);
        assertThat(notices).last().asString().contains("keeps answering 503", "using the cached " + facts.name());
    }

    @Test
    void rateLimitIsWaitedOut() {
        hub.refusals.addAll(List.of(429, 429));

        fetch(MODEL);

        assertThat(notices).containsExactly("The Hub answered 429; trying again in 1 s", notices.get(0));
    }

    @ParameterizedTest
    @CsvSource({
        "401, RepoNotFound, no public model has this name",
        "403, GatedRepo, accept its terms",
        "403, '', access to it is refused",
        "404, RevisionNotFound, no revision 'main'",
        "404, EntryNotFound, has no config.json"
    })
    void refusalNamesItsCause(int status, String code, String cause) {
        hub.errorCode = code;
        hub.refusals.add(status);

        assertRefused(MODEL, cause);
    }

    @Test
    void commitThatWouldLeaveTheCacheIsRefused() {
        hub.main = "../../outside";

        assertRefused(MODEL, "lacks the commit");
    }

    @Test
    void proxyVariablesAreObeyed() throws IOException {
        try (var proxy = new MockHub()) {
            proxy.models.put(MODEL, tiny("bert"));
            environment.put("HTTP_PROXY", proxy.address());
            assertThat(find("config.json")).isPresent();
            assertThat(hub.requests).isEmpty();
            proxy.requests.clear();

            environment.put("no_proxy", "localhost, 127.0.0.1");
            assertThat(find("vocab.txt")).isPresent();
            assertThat(proxy.requests).isEmpty();
        }
    }

    private Optional<?> find(String file) {
        return new Snapshot(MODEL, "main", access().hub(), notices::add)
                .folder()
                .find(file);
    }

    private List<String> ranges() {
        return hub.requests.stream()
                .filter(Request::toStorage)
                .map(Request::range)
                .toList();
    }

    private ModelFacts fetch(String model) {
        return ModelFacts.of(model, access());
    }

    private void assertRefused(String model, String message) {
        assertThatThrownBy(() -> fetch(model))
                .isInstanceOf(TidewatchException.class)
                .hasMessageContaining(message);
    }

    private Path cached() {
        return home.resolve(".cache/huggingface/hub/models--lab--tiny");
    }

    private Path snapshot() {
        return cached().resolve("snapshots").resolve(hub.main);
    }
}
