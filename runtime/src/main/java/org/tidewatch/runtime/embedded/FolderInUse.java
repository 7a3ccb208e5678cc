package org.tidewatch.runtime.embedded;

import java.nio.file.Path;
import org.tidewatch.core.SettingFault;

/** Another process holds the state folder, and keeps it. */
public final class FolderInUse extends SettingFault {
    private static final long serialVersionUID = 1L;

    FolderInUse(Path root) {
        super(
                StateFolder.DATA,
                "Another Tidewatch process is using the state folder " + root
                        + ". Stop it, or name another folder with " + StateFolder.DATA + ".");
    }
}
