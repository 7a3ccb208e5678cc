package org.tidewatch.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import io.javalin.Javalin;
import io.javalin.http.Context;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.tidewatch.core.Digests;

/** An OpenID Connect provider on loopback, which signs in whomever the test names, and checks the client as one would. */
final class MockProvider {
    static final String CLIENT = "tidewatch";
    static final String SECRET = "the-clients-secret";
    static final RSAKey KEY = newKey();

    /** Added to the ID token, over its usual claims. */
    volatile Map<String, Object> claims = Map.of();

    volatile Map<String, Object> userInfo = Map.of("sub", "subject-1");
    /** Null for an unsigned token. */
    volatile RSAKey signer = KEY;

    /** If there are any, the access token is a JWT with these claims. */
    volatile Map<String, Object> accessClaims = Map.of();

    private final Map<String, Map<String, List<String>>> requestsByCode = new ConcurrentHashMap<>();
    private final Javalin server = Javalin.start(config -> {
        config.startup.showJavalinBanner = false;
        config.jetty.host = "127.0.0.1";
        config.jetty.port = 0;
        config.routes.get("/.well-known/openid-configuration", this::describe);
        config.routes.get("/keys", context -> context.json(new JWKSet(KEY).toJSONObject()));
        config.routes.get("/authorize", this::authorize);
        config.routes.post("/token", this::issue);
        config.routes.get("/userinfo", context -> context.json(userInfo));
        config.routes.get("/end", context -> context.redirect(context.queryParam("post_logout_redirect_uri")));
    });

    /** By another name than the server under test, so that a browser takes it for another site. */
    String issuer() {
        return "http://localhost:" + server.port();
    }

    static RSAKey newKey() {
        try {
            return new RSAKeyGenerator(2048).keyID("key-1").generate();
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }

    private void describe(Context context) {
        context.json(Map.of(
                "issuer",
                issuer(),
                "authorization_endpoint",
                issuer() + "/authorize",
                "token_endpoint",
                issuer() + "/token",
                "userinfo_endpoint",
                issuer() + "/userinfo",
                "end_session_endpoint",
                issuer() + "/end",
                "jwks_uri",
                issuer() + "/keys",
                "response_types_supported",
                List.of("code"),
                "subject_types_supported",
                List.of("public"),
                "id_token_signing_alg_values_supported",
                List.of("RS256")));
    }

    private void authorize(Context context) {
        String code = UUID.randomUUID().toString();
        requestsByCode.put(code, context.queryParamMap());
        String back = context.queryParam("redirect_uri") + "?code=" + code + "&state=" + context.queryParam("state");
        context.html("<!doctype html><link rel=icon href='data:,'><main aria-busy=false><h1>Provider</h1><a href='"
                + back + "'>Go on</a>");
    }

    private void issue(Context context) throws Exception {
        Map<String, List<String>> asked = requestsByCode.remove(context.formParam("code"));
        String challenge = Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(Digests.sha256()
                        .digest(context.formParam("code_verifier").getBytes(UTF_8)));
        if (asked == null
                || !asked.get("code_challenge").contains(challenge)
                || !asked.get("redirect_uri").contains(context.formParam("redirect_uri"))
                || !context.basicAuthCredentials().getPassword().equals(SECRET)) {
            context.status(400).json(Map.of("error", "invalid_grant"));
            return;
        }
        long now = Instant.now().getEpochSecond();
        var all = new HashMap<String, Object>(
                Map.of("iss", issuer(), "aud", CLIENT, "sub", "subject-1", "iat", now, "exp", now + 600));
        all.put("nonce", asked.get("nonce").get(0));
        all.putAll(claims);
        String access = accessClaims.isEmpty() ? "access" : signed(accessClaims);
        context.json(Map.of("access_token", access, "token_type", "Bearer", "id_token", signed(all)));
    }

    private String signed(Map<String, Object> all) throws Exception {
        if (signer == null) {
            return new PlainJWT(JWTClaimsSet.parse(all)).serialize();
        }
        var token = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.RS256).keyID(KEY.getKeyID()).build(), JWTClaimsSet.parse(all));
        token.sign(new RSASSASigner(signer));
        return token.serialize();
    }
}
