package org.tidewatch.web.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.Optional;
import org.tidewatch.core.access.Role;
import org.tidewatch.core.access.WebSettings;
import org.tidewatch.core.settings.Secret;
import org.tidewatch.sink.AccessStore;
import org.tidewatch.sink.access.ApiTokens;
import org.tidewatch.sink.access.Sessions;
import org.tidewatch.web.http.Caller;

/** Finds whose a secret is. Nothing is cached, so a revocation holds at once on every server. */
final class Callers {
    private final AccessStore store;
    private final WebSettings settings;
    private final String generatedToken;

    Callers(AccessStore store, WebSettings settings, String generatedToken) {
        if (!generatedToken.matches("[\\w-]+")) {
            throw new IllegalArgumentException("The dashboard's token must be letters, digits, '_' and '-'");
        }
        this.store = store;
        this.settings = settings;
        this.generatedToken = generatedToken;
    }

    /** Empty once the settings name another way in. */
    Optional<String> generatedToken() {
        return settings.token() == null && settings.oidc() == null ? Optional.of(generatedToken) : Optional.empty();
    }

    Optional<Caller> holderOf(String secret) {
        if (isLinkToken(secret)) {
            return Optional.of(new Caller("link holder", Role.ADMIN, Caller.Via.LINK));
        }
        if (secret.startsWith(ApiTokens.PREFIX)) {
            return store.apiTokens()
                    .use(secret)
                    .filter(token -> !token.expired())
                    .map(token -> new Caller(token.name() + " (API token)", token.role(), Caller.Via.API_TOKEN));
        }
        if (secret.startsWith(Sessions.PREFIX) && settings.oidc() != null) {
            return store.sessions()
                    .find(secret)
                    .map(session -> new Caller(session.name(), session.role(), Caller.Via.SIGN_IN));
        }
        return Optional.empty();
    }

    private boolean isLinkToken(String secret) {
        return Optional.ofNullable(settings.token())
                .map(Secret::value)
                .or(this::generatedToken)
                .filter(token -> MessageDigest.isEqual(secret.getBytes(UTF_8), token.getBytes(UTF_8)))
                .isPresent();
    }
}
