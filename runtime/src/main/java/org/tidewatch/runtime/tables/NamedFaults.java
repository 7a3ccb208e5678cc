package org.tidewatch.runtime.tables;

import org.tidewatch.core.SettingFault;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.runtime.provenance.InputFile;

/** Puts the name that the user knows in the place of an upload's path. */
final class NamedFaults {
    private NamedFaults() {}

    static TidewatchException of(TidewatchException fault, InputFile file) {
        String message = file.named(String.valueOf(fault.getMessage()));
        if (message.equals(fault.getMessage())) {
            return fault;
        }
        return fault instanceof SettingFault about
                ? new SettingFault(about.setting(), message)
                : new TidewatchException(message, fault);
    }
}
