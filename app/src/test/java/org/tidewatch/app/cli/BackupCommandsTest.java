package org.tidewatch.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.runtime.embedded.StateFolder;

/** What is refused, mostly before any service starts. */
class BackupCommandsTest {
    private static final String CONTENTS = "tidewatch-backup.json";

    @TempDir
    private Path folder;

    private Path backup;
    private Path state;

    @BeforeEach
    void copyASavedBackup() throws IOException {
        Path saved = Path.of("src/test/resources/org/tidewatch/app/saved/0.1.0.zip");
        backup = Files.copy(saved, folder.resolve("backup.zip"));
        state = folder.resolve("state");
    }

    @Test
    void aCheckSaysWhatTheFileIsAndWritesNothing() throws IOException {
        // A dump from TimescaleDB can hold rows of a data set that was deleted.
        editWithItsDigest(
                "store/signal",
                rows -> rows + rows.lines().findFirst().orElseThrow().replaceFirst("live", "gone") + "\n");

        assertThat(Ran.exits(0, "restore", "--check", backup, "--data", state).err())
                .contains("is whole: a backup of everything", "with no fault");
        assertThat(state).doesNotExist();
    }

    @Test
    void aCheckFailsWhereTheRestoreWould() throws IOException {
        editWithItsDigest("store/account", rows -> rows + "gone\tCOUNTED\t1\n");

        assertThat(Ran.exits(1, "restore", "--check", backup, "--data", state).err())
                .contains("account", "foreign key");
    }

    @Test
    void aLaterStateThatIsNamedMustKnowItsErasures() {
        assertThat(Ran.exits(1, "restore", backup, "--later", backup, "--data", state)
                        .err())
                .contains("kept no list of erasures");
        assertThat(Ran.exits(1, "restore", backup, "--later", folder, "--data", state)
                        .err())
                .contains("is no state folder");
        assertThat(state.resolve(StateFolder.POSTGRES)).doesNotExist();
    }

    @Test
    void aFileThatIsCutShortOrIsNoBackupIsRefused() throws IOException {
        byte[] whole = Files.readAllBytes(backup);
        for (int length : new int[] {whole.length - 1, whole.length / 2, 0}) {
            Files.write(backup, Arrays.copyOf(whole, length));
            assertRefused("damaged, cut short, or no backup");
        }
        Files.delete(backup);
        assertRefused("does not exist");
    }

    @Test
    void aChangedMemberIsNamed() throws IOException {
        edit("store/signal", rows -> rows.replaceFirst("500", "501"));
        assertRefused("store/signal has changed");
    }

    @Test
    void aMemberCannotLieOutsideTheFolder() throws IOException {
        edit(CONTENTS, json -> json.replace("state/live.json", "state/../live.json"));
        assertRefused("lies outside its folder");
    }

    @Test
    void aNewerBackupIsRefusedWhateverItsFields() throws IOException {
        edit(CONTENTS, json -> "{\"format\":2,\"other\":true}");
        assertRefused("has format 2, from a newer Tidewatch");
    }

    @Test
    void nothingIsOverwritten() throws IOException {
        StateFolder.open(state).close();
        Path secret = Files.writeString(state.resolve("pseudonyms.secret"), "in use");

        assertThat(Ran.exits(1, "restore", backup, "--data", state).err()).contains("overwrites nothing");
        assertThat(Ran.exits(1, "backup", backup, "--data", state).err()).contains("exists. Name a new file");
        assertThat(secret).hasContent("in use");
    }

    @Test
    void aFolderWhoseRestoreWasKilledIsNotUsed() throws IOException {
        StateFolder.open(state).close();
        Files.createFile(state.resolve(StateFolder.RESTORING));

        assertThat(Ran.exits(1, "demo", "--data", state).err()).contains("did not finish");
    }

    @Test
    void aFullBackupWaitsForTheRunToStop() throws IOException {
        Path target = folder.resolve("new.zip");
        try (var running = StateFolder.open(state)) {
            assertThat(Ran.exits(1, "backup", target, "--data", state).err()).contains("holds nothing to save");
            Files.createDirectories(running.resolve("postgres/data"));
            assertThat(Ran.exits(1, "backup", target, "--data", state).err()).contains("is running", "--results");
        }
        assertThat(target).doesNotExist();
    }

    private void assertRefused(String cause) {
        assertThat(Ran.exits(1, "restore", backup, "--data", state).err()).contains(backup.toString(), cause);
        assertThat(state).doesNotExist();
    }

    private void editWithItsDigest(String member, UnaryOperator<String> change) throws IOException {
        var digests = new ArrayList<String>();
        edit(member, before -> {
            String after = change.apply(before);
            digests.addAll(List.of(DigestUtils.sha256Hex(before), DigestUtils.sha256Hex(after)));
            return after;
        });
        edit(CONTENTS, json -> json.replace(digests.get(0), digests.get(1)));
    }

    private void edit(String member, UnaryOperator<String> change) throws IOException {
        try (var zip = FileSystems.newFileSystem(backup)) {
            Files.writeString(zip.getPath(member), change.apply(Files.readString(zip.getPath(member))));
        }
    }
}
