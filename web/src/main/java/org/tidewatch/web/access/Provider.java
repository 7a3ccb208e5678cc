package org.tidewatch.web.access;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jwt.JWT;
import com.nimbusds.jwt.JWTParser;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.GeneralException;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.token.AccessToken;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.LogoutRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponseParser;
import com.nimbusds.openid.connect.sdk.Prompt;
import com.nimbusds.openid.connect.sdk.UserInfoRequest;
import com.nimbusds.openid.connect.sdk.UserInfoResponse;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.token.OIDCTokens;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import io.javalin.http.ForbiddenResponse;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.access.OidcSettings;

/**
 * The OpenID Connect provider: the code flow, with PKCE. It is first asked when someone signs in, so its being down
 * cannot stop Tidewatch from starting.
 */
public final class Provider {
    private static final int PATIENCE_MILLIS = 10_000;
    private static final int MOST_KEY_BYTES = 1 << 20;

    private record Discovered(OIDCProviderMetadata metadata, IDTokenValidator validator) {}

    record Person(Claims claims, String idToken) {}

    private final OidcSettings settings;
    private final ClientID client;
    private volatile @Nullable Discovered discovered;

    public Provider(OidcSettings settings) {
        this.settings = settings;
        this.client = new ClientID(settings.clientId());
    }

    OidcSettings settings() {
        return settings;
    }

    /** With {@code askAgain} the provider asks who it is, even if it has a session in that browser. */
    URI signInPage(URI callback, State state, Nonce nonce, CodeVerifier verifier, boolean askAgain) {
        Scope scope = Scope.parse("openid " + String.join(" ", settings.scopes()));
        return new AuthenticationRequest.Builder(ResponseType.CODE, scope, client, callback)
                .endpointURI(discover().metadata().getAuthorizationEndpointURI())
                .state(state)
                .nonce(nonce)
                .prompt(askAgain ? new Prompt(Prompt.Type.LOGIN) : null)
                .codeChallenge(verifier, CodeChallengeMethod.S256)
                .build()
                .toURI();
    }

    /** Where a browser ends its session at the provider. Not every provider has such a page. */
    Optional<URI> signOutPage(@Nullable String idToken, URI back) {
        URI endpoint = discover().metadata().getEndSessionEndpointURI();
        if (endpoint == null) {
            return Optional.empty();
        }
        try {
            JWT hint = idToken == null ? null : JWTParser.parse(idToken);
            return Optional.of(new LogoutRequest(endpoint, hint, null, client, back, null, null).toURI());
        } catch (java.text.ParseException e) {
            throw unusable(e);
        }
    }

    /** What the provider vouches for about the person to whom it gave the code. */
    Person redeem(String code, URI callback, Nonce nonce, CodeVerifier verifier) {
        Discovered provider = discover();
        try {
            OIDCTokens tokens = tokensFor(
                    new AuthorizationCodeGrant(new AuthorizationCode(code), callback, verifier), provider.metadata());
            Claims claims = Claims.of(provider.validator()
                            .validate(tokens.getIDToken(), nonce)
                            .toJSONObject())
                    .withRolesOf(claimsIn(tokens.getAccessToken()));
            // Some providers keep the ID token small, and tell the rest only when asked.
            URI userInfo = provider.metadata().getUserInfoEndpointURI();
            if (userInfo != null && !isEnough(claims)) {
                claims = claims.with(userInfo(userInfo, tokens.getAccessToken()));
            }
            return new Person(claims, tokens.getIDTokenString());
        } catch (BadJOSEException e) {
            throw new ForbiddenResponse("The provider's ID token is not valid: " + e.getMessage() + ".");
        } catch (IOException | ParseException | JOSEException e) {
            throw unusable(e);
        }
    }

    private boolean isEnough(Claims claims) {
        List<String> wanted = settings.roleClaims();
        boolean decided = claims.has(wanted.get(0))
                || claims.omitsGroups()
                || settings.roleOf(claims.values(wanted)).isPresent();
        return decided && claims.has(settings.nameClaim());
    }

    /** Its signature is not checked: like UserInfo, it comes straight from the provider and not through the browser. */
    private static Map<String, Object> claimsIn(AccessToken token) {
        try {
            return SignedJWT.parse(token.getValue()).getJWTClaimsSet().toJSONObject();
        } catch (java.text.ParseException opaque) {
            return Map.of();
        }
    }

    private OIDCTokens tokensFor(AuthorizationCodeGrant grant, OIDCProviderMetadata metadata)
            throws IOException, ParseException {
        TokenResponse response = OIDCTokenResponseParser.parse(
                send(tokenRequest(grant, metadata).build().toHTTPRequest()));
        if (!response.indicatesSuccess()) {
            ErrorObject error = response.toErrorResponse().getErrorObject();
            throw new ForbiddenResponse("The provider did not accept the sign-in (%s). If that happens again, check"
                            .formatted(error.getCode() != null ? error.getCode() : error.getHTTPStatusCode())
                    + " web.oidc.client_id and client_secret.");
        }
        OIDCTokens tokens = ((OIDCTokenResponse) response).getOIDCTokens();
        if (tokens.getIDToken() == null) {
            throw new ParseException("it sent no ID token");
        }
        return tokens;
    }

    private TokenRequest.Builder tokenRequest(AuthorizationCodeGrant grant, OIDCProviderMetadata metadata) {
        URI endpoint = metadata.getTokenEndpointURI();
        if (settings.clientSecret() == null) {
            return new TokenRequest.Builder(endpoint, client, grant);
        }
        var secret = new Secret(settings.clientSecret().value());
        List<ClientAuthenticationMethod> methods = metadata.getTokenEndpointAuthMethods();
        boolean basic = methods == null || methods.contains(ClientAuthenticationMethod.CLIENT_SECRET_BASIC);
        return new TokenRequest.Builder(
                endpoint, basic ? new ClientSecretBasic(client, secret) : new ClientSecretPost(client, secret), grant);
    }

    private static Map<String, Object> userInfo(URI endpoint, AccessToken token) throws IOException, ParseException {
        UserInfoResponse response = UserInfoResponse.parse(send(new UserInfoRequest(endpoint, token).toHTTPRequest()));
        if (!response.indicatesSuccess() || response.toSuccessResponse().getUserInfo() == null) {
            throw new ParseException("its UserInfo endpoint did not answer with plain JSON claims");
        }
        return response.toSuccessResponse().getUserInfo().toJSONObject();
    }

    private Discovered discover() {
        Discovered known = discovered;
        if (known != null) {
            return known;
        }
        try {
            var metadata =
                    OIDCProviderMetadata.resolve(new Issuer(settings.issuer()), PATIENCE_MILLIS, PATIENCE_MILLIS);
            var keys = JWKSourceBuilder.create(
                            metadata.getJWKSetURI().toURL(),
                            new DefaultResourceRetriever(PATIENCE_MILLIS, PATIENCE_MILLIS, MOST_KEY_BYTES))
                    .refreshAheadCache(false)
                    .build();
            var selector = new JWSVerificationKeySelector<>(JWSAlgorithm.Family.SIGNATURE, keys);
            known = new Discovered(metadata, new IDTokenValidator(metadata.getIssuer(), client, selector, null));
            discovered = known;
            return known;
        } catch (GeneralException | IOException e) {
            throw unusable(e);
        }
    }

    private static HTTPResponse send(HTTPRequest request) throws IOException {
        request.setConnectTimeout(PATIENCE_MILLIS);
        request.setReadTimeout(PATIENCE_MILLIS);
        return request.send();
    }

    private TidewatchException unusable(Exception cause) {
        return new TidewatchException(
                "The sign-in provider at " + settings.issuer() + " cannot be used: " + cause.getMessage(), cause);
    }
}
