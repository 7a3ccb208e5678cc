package org.tidewatch.scorer.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;

/** The Hub's requests. It uses {@link HttpURLConnection}, as the newer client cannot time out within a body. */
final class HubClient {
    /** @param tag the file's SHA-256 or, for a small one, its Git blob id */
    record Listing(URI address, String commit, String tag, long size) {}

    private static final int MAX_REDIRECTS = 8;
    private static final int ATTEMPTS = 4;
    private static final int TOO_MANY_REQUESTS = 429;
    private static final Pattern WAIT = Pattern.compile("(?:^|;t=)(\\d{1,3})(?:;|$)");

    private final HubSettings settings;
    private final Consumer<String> notices;

    HubClient(HubSettings settings, Consumer<String> notices) {
        this.settings = settings;
        this.notices = notices;
    }

    /** Nothing if the revision has no such file. */
    Answer describe(String model, String revision, String file) throws IOException {
        URI address =
                settings.endpoint().resolve(model + "/resolve/" + URLEncoder.encode(revision, UTF_8) + "/" + file);
        HttpURLConnection answer = patiently("HEAD", address, 0);
        int status = answer.getResponseCode();
        String code = Objects.requireNonNullElse(answer.getHeaderField("X-Error-Code"), "EntryNotFound");
        if (status == HttpURLConnection.HTTP_NOT_FOUND && code.equals("EntryNotFound")) {
            return new Answer(Optional.empty(), answer.getHeaderField("X-Error-Code") != null);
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

    /** An answer with the whole file (200) or with its bytes from the offset on (206). */
    HttpURLConnection get(URI address, long offset) throws IOException {
        HttpURLConnection answer = patiently("GET", address, offset);
        int status = answer.getResponseCode();
        if (status != HttpURLConnection.HTTP_OK && status != HttpURLConnection.HTTP_PARTIAL) {
            answer.disconnect();
            throw new IOException(answer.getURL().getHost() + " answered " + status);
        }
        return answer;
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

    private HttpURLConnection patiently(String method, URI address, long offset) throws IOException {
        for (int attempt = 1; ; attempt++) {
            HttpURLConnection answer = following(method, address, offset);
            int status = answer.getResponseCode();
            if (status != TOO_MANY_REQUESTS && status < HttpURLConnection.HTTP_INTERNAL_ERROR) {
                return answer;
            }
            Matcher asked = WAIT.matcher(header(answer, "RateLimit", "Retry-After"));
            answer.disconnect();
            if (attempt == ATTEMPTS) {
                throw new IOException("it keeps answering " + status);
            }
            var wait = Duration.ofSeconds(asked.find() ? Integer.parseInt(asked.group(1)) : attempt);
            notices.accept("The Hub answered %d; trying again in %d s".formatted(status, wait.toSeconds()));
            pause(wait);
        }
    }

    /** A description is the Hub's own, so it is not sought on the hosts that hold the large files. */
    private HttpURLConnection following(String method, URI first, long offset) throws IOException {
        URI address = first;
        for (int redirects = 0; redirects < MAX_REDIRECTS; redirects++) {
            HttpURLConnection answer = send(method, address, offset);
            String location = answer.getHeaderField("Location");
            if (answer.getResponseCode() / 100 != 3 || location == null) {
                return answer;
            }
            address = resolve(address, location);
            if (method.equals("HEAD") && (!isHub(address) || answer.getHeaderField("X-Linked-Size") != null)) {
                return answer;
            }
            answer.disconnect();
        }
        throw new IOException("it redirects without end");
    }

    private HttpURLConnection send(String method, URI address, long offset) throws IOException {
        Optional<Proxy> proxy = new Proxies(settings).to(address);
        var request = (HttpURLConnection)
                (proxy.isPresent()
                        ? address.toURL().openConnection(proxy.get())
                        : address.toURL().openConnection());
        Duration timeout = settings.timeout(method.equals("HEAD") ? "HF_HUB_ETAG_TIMEOUT" : "HF_HUB_DOWNLOAD_TIMEOUT");
        request.setConnectTimeout((int) timeout.toMillis());
        request.setReadTimeout((int) timeout.toMillis());
        request.setInstanceFollowRedirects(false);
        request.setRequestMethod(method);
        request.setRequestProperty("User-Agent", "tidewatch");
        request.setRequestProperty("Accept", "*/*");
        request.setRequestProperty("Accept-Encoding", "identity");
        if (offset > 0) {
            request.setRequestProperty("Range", "bytes=" + offset + "-");
        }
        if (isHub(address)) {
            settings.token().ifPresent(token -> request.setRequestProperty("Authorization", "Bearer " + token));
        }
        request.getResponseCode();
        return request;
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

    private static String header(HttpURLConnection answer, String name, @Nullable String otherwise) {
        String value = answer.getHeaderField(name);
        return Objects.requireNonNullElse(
                value == null && otherwise != null ? answer.getHeaderField(otherwise) : value, "");
    }

    private static void pause(Duration wait) {
        try {
            Thread.sleep(wait.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new TidewatchException("The download was interrupted.", e);
        }
    }
}
