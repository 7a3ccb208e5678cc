package org.tidewatch.web.http;

import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.access.Role;

/**
 * One row of the route table. Its handler runs only for a caller who has the role, and a browser's write only if it
 * comes from our own page.
 *
 * @param path in full, with parameters in braces: {@code /api/v1/tokens/{name}}
 * @param role the least that will do, or null for a route that is open to anyone
 */
public record Route(
        HandlerType method, String path, @Nullable Role role, Guests guests, Handler handler) {

    /** What a caller with no credential may read while access is by link. With OpenID Connect there are no guests. */
    public enum Guests {
        NOTHING,
        /** Generated data, named by the parameter {@code dataset}. */
        DEMO,
        /** The route spans data sets, and its handler leaves out all but generated data. */
        DEMO_IN_LISTING
    }

    public static Route get(String path, Role role, Handler handler) {
        return new Route(HandlerType.GET, path, role, Guests.NOTHING, handler);
    }

    public static Route post(String path, Role role, Handler handler) {
        return new Route(HandlerType.POST, path, role, Guests.NOTHING, handler);
    }

    public static Route put(String path, Role role, Handler handler) {
        return new Route(HandlerType.PUT, path, role, Guests.NOTHING, handler);
    }

    public static Route delete(String path, Role role, Handler handler) {
        return new Route(HandlerType.DELETE, path, role, Guests.NOTHING, handler);
    }

    /** A read that needs no credential, and so must reveal no data. */
    public static Route openToAnyone(String path, Handler handler) {
        return new Route(HandlerType.GET, path, null, Guests.NOTHING, handler);
    }

    /** For a viewer's read whose answer is wholly about the data set in its {@code dataset} parameter. */
    public Route openForDemo() {
        return showing(Guests.DEMO);
    }

    public Route showing(Guests shown) {
        if (writes() || role != Role.VIEWER) {
            throw new IllegalArgumentException("Guests may only read what viewers may, which rules out " + this);
        }
        return new Route(method, path, role, shown, handler);
    }

    public boolean writes() {
        return !method.equals(HandlerType.GET);
    }

    @Override
    public String toString() {
        return method.name() + " " + path;
    }
}
