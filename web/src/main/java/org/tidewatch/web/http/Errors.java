package org.tidewatch.web.http;

import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpResponseException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.StringUtil;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.tidewatch.core.SettingFault;
import org.tidewatch.core.TidewatchException;

/**
 * Turns exceptions into {@code {"error": "..."}}. A handler refuses a request with one of Javalin's responses, such as
 * {@code BadRequestResponse}; a {@link TidewatchException} means that something we depend on has failed.
 */
public final class Errors {
    private static final String SIGN_IN_PAGE = """
            <!doctype html>
            <html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
            <title>Not signed in · Tidewatch</title><link rel="icon" href="/icon.svg">
            <link rel="stylesheet" href="/css/tokens.css"><link rel="stylesheet" href="/css/base.css">
            <link rel="stylesheet" href="/css/shell.css">
            <main><h1>You are not signed in</h1><p>%s</p><p><a href="/auth/sign-in">Try again</a></p></main></html>
            """;

    private static final int MOST_DISCARDED_BYTES = 32 << 20;

    private Errors() {}

    public static void addTo(JavalinConfig config) {
        config.http.prefer405over404 = true;
        config.routes.exception(HttpResponseException.class, (e, context) -> fail(context, e));
        config.routes.exception(SettingFault.class, (e, context) -> fail(context, refusal(400, e.getMessage())));
        config.routes.exception(TidewatchException.class, (e, context) -> fail(context, refusal(503, e.getMessage())));
        config.routes.exception(Exception.class, (e, context) -> {
            LoggerFactory.getLogger(Errors.class).error("{} {} failed", context.method(), context.path(), e);
            fail(context, refusal(500, "Tidewatch has a fault. Its log has the details."));
        });
        config.jetty.modifyServer(server -> server.setErrorHandler(new BeforeAnyRoute()));
    }

    private static HttpResponseException refusal(int status, @Nullable String message) {
        return new HttpResponseException(status, String.valueOf(message));
    }

    private static void fail(Context context, HttpResponseException cause) {
        if (Caller.find(context).isPresent()) {
            discardBody(context);
        }
        context.status(cause.getStatus());
        if (cause.getStatus() == 401) {
            context.header(Header.WWW_AUTHENTICATE, "Bearer realm=\"Tidewatch\"");
        } else if (cause.getStatus() == 429) {
            context.header(Header.RETRY_AFTER, "1");
        }
        String message = FieldNames.in(String.valueOf(cause.getMessage()));
        if (GoogleError.isExpectedAt(context.path())) {
            context.json(GoogleError.bodyOf(cause));
        } else if (context.path().startsWith("/auth/")) {
            context.html(SIGN_IN_PAGE.formatted(StringUtil.sanitizeXmlString(message)));
        } else if (cause instanceof EditConflict conflict) {
            context.json(Map.of("error", message, "current", conflict.current()));
        } else {
            context.json(Map.of("error", message));
        }
    }

    /** Or the connection is closed under a client that is still sending, which then never reads why. */
    private static void discardBody(Context context) {
        try {
            long unused = context.req().getInputStream().skip(MOST_DISCARDED_BYTES);
        } catch (IOException expected) {
            // The client has gone, or has stopped sending.
        }
    }

    /** For what Jetty refuses itself, such as an address or a header that is too long. */
    private static final class BeforeAnyRoute extends ErrorHandler {
        @Override
        public boolean errorPageForMethod(String method) {
            return true;
        }

        @Override
        protected void generateResponse(
                Request request, Response response, int code, String message, Throwable cause, Callback callback)
                throws IOException {
            response.getHeaders().put(Header.CONTENT_TYPE, "application/json");
            // Jetty hangs up after a request that it could not parse, and a client that is not told would send another.
            response.getHeaders().put(Header.CONNECTION, "close");
            byte[] body = ApiJson.MAPPER.writeValueAsBytes(Map.of("error", String.valueOf(message)));
            response.write(true, ByteBuffer.wrap(body), callback);
        }
    }
}
