package org.tidewatch.runtime.backup;

import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.function.Consumer;
import org.tidewatch.core.Setting;
import org.tidewatch.runtime.live.ErasureWork;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.dump.Revocations.Revoked;

/** Repeats in a restored store what was erased and revoked after its backup. Live data is left with requests to erase. */
record RevokeAgain(Store store, Consumer<String> notices) {
    private static final Setting LATER = new Setting("later");

    /** Takes what {@link LaterStates} read. */
    void from(Map<Path, byte[]> later) {
        if (later.isEmpty()) {
            notices.accept("Found no later state of this installation, so anything that was erased or revoked since the"
                    + " backup is back. If you have its state folder or a later backup, restore again with " + LATER
                    + ".");
        }
        later.forEach((path, rows) -> {
            int erasures = 0;
            int tokens = 0;
            for (Revoked revoked : store.revocations().merge(new ByteArrayInputStream(rows))) {
                store.apiTokens().revokeAgain(revoked.tokens());
                tokens += revoked.tokens().size();
                int ids = revoked.posts().size() + revoked.accounts().size();
                if (ids > 0) {
                    ErasureWork.ofPseudonyms(
                            store, revoked.posts(), revoked.accounts(), Instant.ofEpochMilli(revoked.time()));
                    erasures += ids;
                }
            }
            notices.accept("From %s, posts and accounts to erase again: %s; tokens to revoke again: %s."
                    .formatted(path, erasures, tokens));
        });
    }
}
