package org.tidewatch.core.work;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.InvalidRequest;
import org.tidewatch.core.Setting;
import org.tidewatch.core.SettingFault;
import org.tidewatch.core.TidewatchException;

/**
 * A {@link TidewatchException} in a form that can be stored.
 *
 * @param message may mention settings
 * @param setting the name of the one to change, if the error names one
 * @param invalid whether it is an {@link InvalidRequest}
 */
public record WorkFailure(String message, @Nullable String setting, boolean invalid) {
    public static WorkFailure of(TidewatchException error) {
        return new WorkFailure(
                String.valueOf(error.getMessage()),
                error instanceof SettingFault fault ? fault.setting().name() : null,
                error instanceof InvalidRequest);
    }

    public WorkFailure reworded(UnaryOperator<String> change) {
        return new WorkFailure(change.apply(message), setting, invalid);
    }

    public TidewatchException toException() {
        if (setting == null) {
            return new TidewatchException(message);
        }
        return invalid
                ? new InvalidRequest(new Setting(setting), message)
                : new SettingFault(new Setting(setting), message);
    }
}
