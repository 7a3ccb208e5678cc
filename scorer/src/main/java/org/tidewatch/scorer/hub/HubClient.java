package org.tidewatch.scorer.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.http.Requests;
import org.tidewatch.core.http.RetryPolicy;

/** The Hub's requests. Its token goes to the Hub alone, and not to the hosts that it redirects to. */
final class HubClient {
    /** @param tag the file's SHA-256 or, for a small one, its Git blob id */
    record Listing(URI address, String commit, String tag, long size) {}

    private static final int MAX_REDIRECTS = 8;
    private static final int ATTEMPTS = 4;
    private static final RetryPolicy RETRIES = new RetryPolicy(Duration.ofMillis(500), Duration.ofMinutes(5));

    private final HubSettings settings;
    private final Consumer<String> notices;
    private final Proxies proxies;
    private final Requests requests;

    HubClient(HubSettings settings, Consumer<String> notices) {
        this.settings = settings;
        this.notices = notices;
        this.proxies = new Proxies(settings);
        this.requests = new Requests(proxies);
    }

    /** Nothing if the revision has no such file. */
    Answer describe(String model, String revision, String file) throws IOException {
        URI address =
                settings.endpoint().resolve(model + "/resolve/" + URLEncoder.encode(revision, UTF_8) + "/" + file);
        HttpResponse<Void> answer = retrying(address, null);
        int status = answer.statusCode();
        String code = answer.headers().firstValue("X-Error-Code").orElse("EntryNotFound");
        if (status == HttpURLConnection.HTTP_NOT_FOUND && code.equals("EntryNotFound")) {
            return new Answer(
                    Optional.empty(),
                    answer.headers().firstValue("X-Error-Code").isPresent());
        }
        if (status >= HttpURLConnection.HTTP_BAD_REQUEST) {
            throw new TidewatchException("Cannot fetch %s from %s: %s."
                    .formatted(model, settings.endpoint().getHost(), refusal(status, code, revision)));
        }
        String commit = header(answer, "X-Repo-Commit", null);
        String tag = header(answer, "X-Linked-Etag", "ETag").replaceAll("^W/|\"", "");
        String size = header(answer, "X-Linked-Size", status == HttpURLConnection.HTTP_OK ? "Content-Length" : null);
        // These become names in the cache.
        if (!Snapshot.isCommit(commit) || !tag.matches("[0-9a-f]{40}|[0-9a-f]{64}") || !size.matches("\\d{1,15}")) {
            throw new IOException("its answer for " + file + " lacks the commit, checksum or size that the Hub gives");
        }
        return new Answer(Optional.of(new Listing(address, commit, tag, Long.parseLong(size))), true);
    }

    /** @param certain false for a bare 404, which a mirror also gives for a file that it has yet to copy */
    record Answer(Optional<Listing> listing, boolean certain) {}

    /** Fills the file from where it ends, or from its start if the server sends no parts. */
    void fetch(URI address, PartialFile file) throws IOException {
        HttpResponse<Void> answer = retrying(address, file);
        if (!PartialFile.isContent(answer.statusCode())) {
            throw new IOException(answer.uri().getHost() + " answered " + answer.statusCode());
        }
    }

    private static String refusal(int status, String code, String revision) {
        if (code.equals("RevisionNotFound")) {
            return "it has no revision '" + revision + "'; give a branch, a tag or a whole commit id";
        }
        if (code.equals("GatedRepo")) {
            return "it is gated; accept its terms on its page, and set HF_TOKEN";
        }
        return switch (status) {
            case 401, 404 -> "no folder and no public model has this name; for a private model, set HF_TOKEN";
            case 403 -> "access to it is refused (403); check HF_TOKEN, or give a folder with its files";
            default -> "the answer was " + status;
        };
    }

    /** With no file to fill, only the headers are asked for. */
    private HttpResponse<Void> retrying(URI address, @Nullable PartialFile file) throws IOException {
        try {
            HttpResponse<Void> answer = RETRIES.send(
                    ATTEMPTS,
                    false,
                    () -> following(address, file),
                    (status, pause) -> notices.accept(
                            "The Hub answered %d; trying again in %d s".formatted(status, pause.toSeconds())));
            if (RetryPolicy.isTemporary(answer.statusCode())) {
                throw new IOException("it keeps answering " + answer.statusCode());
            }
            return answer;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new TidewatchException("The download was interrupted.", e);
        }
    }

    /** A description is the Hub's own, so it is not sought on the hosts that hold the large files. */
    private HttpResponse<Void> following(URI first, @Nullable PartialFile file)
            throws IOException, InterruptedException {
        URI address = first;
        for (int redirects = 0; redirects < MAX_REDIRECTS; redirects++) {
            HttpResponse<Void> answer = send(address, file);
            Optional<String> location = answer.headers().firstValue("Location");
            if (answer.statusCode() / 100 != 3 || location.isEmpty()) {
                return answer;
            }
            address = resolve(address, location.get());
            if (file == null
                    && (!isHub(address)
                            || answer.headers().firstValue("X-Linked-Size").isPresent())) {
                return answer;
            }
        }
        throw new IOException("it redirects without end");
    }

    private HttpResponse<Void> send(URI address, @Nullable PartialFile file) throws IOException, InterruptedException {
        // A wrong proxy variable is refused here, where its message is not wrapped.
        proxies.select(address);
        var request = HttpRequest.newBuilder(address).header("Accept-Encoding", "identity");
        if (isHub(address)) {
            settings.token().ifPresent(token -> request.header("Authorization", "Bearer " + token));
        }
        if (file == null) {
            request.method("HEAD", HttpRequest.BodyPublishers.noBody());
            return requests.send(
                    request, HttpResponse.BodyHandlers.discarding(), settings.timeout("HF_HUB_ETAG_TIMEOUT"));
        }
        long held = file.size();
        if (held > 0) {
            request.header("Range", "bytes=" + held + "-");
        }
        return requests.send(
                request,
                answer -> file.receiver(answer.statusCode(), held),
                settings.timeout("HF_HUB_DOWNLOAD_TIMEOUT"),
                file::received);
    }

    private static URI resolve(URI from, String location) throws IOException {
        try {
            URI next = from.resolve(location);
            if (next.getHost() != null && next.getScheme().matches("https?")) {
                return next;
            }
        } catch (IllegalArgumentException e) {
            throw new IOException("it redirects to a broken address", e);
        }
        throw new IOException("it redirects to something other than a web address");
    }

    private boolean isHub(URI address) {
        URI hub = settings.endpoint();
        return hub.getScheme().equals(address.getScheme()) && hub.getAuthority().equals(address.getAuthority());
    }

    private static String header(HttpResponse<?> answer, String name, @Nullable String otherwise) {
        return answer.headers()
                .firstValue(name)
                .or(() -> Optional.ofNullable(otherwise).flatMap(answer.headers()::firstValue))
                .orElse("");
    }
}
