package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.tidewatch.app.LiveRig.HOUR;
import static org.tidewatch.app.LiveRig.ID;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.app.cli.Ran;
import org.tidewatch.core.access.Role;
import org.tidewatch.core.access.TokenRequest;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.embedded.StoreOnly;
import org.tidewatch.runtime.live.ErasureWork;
import org.tidewatch.runtime.pipeline.Recipe;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.access.ApiTokens;

@EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "Runs with -Plong")
class RestoredErasuresIT {
    @Test
    void whatWasErasedOrRevokedSinceTheBackupStaysSo(@TempDir Path folder) throws Exception {
        Path state = folder.resolve("old/state");
        Path backup = Files.createDirectory(folder.resolve("backups")).resolve("all.zip");
        try (var rig = new LiveRig(state)) {
            var plan = new Plan(Map.of(), "UTC", "none", Map.of("feed", Reach.WHOLE), List.of());
            rig.clock.set(System.currentTimeMillis() - 2 * HOUR);
            rig.start(new Recipe(plan, Schedule.DEFAULT, null, SpikeDetector.defaults("UTC")), false);
            rig.post("1", "ada", rig.clock.get(), "by an erased account");
            rig.post("2", "bo", rig.clock.get(), "an erased post");
            rig.post("3", "bo", rig.clock.get(), "a post that stays");
            rig.pass(HOUR);
            await().atMost(Launched.PATIENCE).until(() -> textsIn(rig.store()).size() == 3);
            for (String name : List.of("leaked", "kept")) {
                rig.store().apiTokens().create(new TokenRequest(name, Role.VIEWER, 30), "admin");
            }
        }
        Ran.exits(0, "backup", backup, "--data", state);

        // Only the later backup will know of the post, and only the old folder of the account and the token.
        Path results = backup.resolveSibling("results.zip");
        try (var old = new StoreOnly(state, ClusterSettings.EMBEDDED)) {
            String secret = StateFolder.secret(state, ClusterSettings.EMBEDDED, StateFolder.PSEUDONYMS);
            ErasureWork.begin(old.store(), secret, List.of("2"), List.of());
            Ran.exits(0, "backup", "--results", results, "--data", state);
            ErasureWork.begin(old.store(), secret, List.of(), List.of("ada"));
            old.store().apiTokens().revoke("leaked", "admin");
        }
        Path movedAway = Files.move(state, state.resolveSibling("broken"));
        Path restored = folder.resolve("new/state");

        assertThat(Ran.exits(0, "restore", backup, "--data", restored).err())
                .contains(
                        "From " + results + ", posts and accounts to erase again: 1; tokens to revoke again: 0.",
                        "From " + movedAway + ", posts and accounts to erase again: 1; tokens to revoke again: 1.");
        try (var now = new StoreOnly(restored, ClusterSettings.EMBEDDED)) {
            assertThat(textsIn(now.store())).containsExactly("a post that stays");
            assertThat(now.store().apiTokens().list())
                    .extracting(ApiTokens.Token::name)
                    .containsExactly("kept");
        }
    }

    @Test
    void aTokenStaysRevokedInAnInstallationThatHasNoSecretYet(@TempDir Path folder) {
        Path state = folder.resolve("old/state");
        Path backup = folder.resolve("results.zip");
        try (var old = new StoreOnly(state, ClusterSettings.EMBEDDED)) {
            old.store().apiTokens().create(new TokenRequest("leaked", Role.VIEWER, 30), "admin");
            Ran.exits(0, "backup", "--results", backup, "--data", state);
            old.store().apiTokens().revoke("leaked", "admin");

            Ran.exits(0, "restore", backup, "--data", folder.resolve("new"));
        }
        try (var now = new StoreOnly(folder.resolve("new"), ClusterSettings.EMBEDDED)) {
            assertThat(now.store().apiTokens().list()).isEmpty();
        }
    }

    private static List<String> textsIn(Store store) {
        String all = store.dataSets().plansOf(ID).get(0).versions().get(0).id();
        return store.evidence().latestTexts(ID, all, 10);
    }
}
