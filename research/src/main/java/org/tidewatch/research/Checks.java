package org.tidewatch.research;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.InvalidRequest;
import org.tidewatch.core.Setting;
import org.tidewatch.core.TidewatchException;

/** Checks the settings of a request, before any work is done. */
public final class Checks {
    private Checks() {}

    /** Throws an {@link InvalidRequest} unless the condition holds. */
    public static void require(boolean holds, Setting setting, String otherwise) {
        if (!holds) {
            throw new InvalidRequest(setting, otherwise);
        }
    }

    /** Null passes. */
    public static void within(Setting setting, @Nullable Number value, Number least, Number most) {
        require(
                value == null
                        || (value.doubleValue() >= least.doubleValue() && value.doubleValue() <= most.doubleValue()),
                setting,
                setting + " must be from " + least + " to " + most);
    }

    /** For a setting that is checked by making something of it: the failure becomes an {@link InvalidRequest}. */
    public static <T> T parsed(Setting setting, Supplier<T> parser) {
        try {
            return parser.get();
        } catch (TidewatchException e) {
            throw new InvalidRequest(setting, String.valueOf(e.getMessage()));
        }
    }
}
