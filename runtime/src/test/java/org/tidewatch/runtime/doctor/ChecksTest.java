package org.tidewatch.runtime.doctor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.tidewatch.runtime.doctor.Computer.GB;
import static org.tidewatch.runtime.doctor.Finding.Status.FAILED;
import static org.tidewatch.runtime.doctor.Finding.Status.OK;
import static org.tidewatch.runtime.doctor.Finding.Status.WARNING;

import java.io.IOException;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.settings.SettingsFile;
import org.tidewatch.runtime.embedded.StateFolder;

class ChecksTest {
    @TempDir
    private Path folder;

    private final StringWriter out = new StringWriter();
    private final CheckRunner checks = new CheckRunner((subject, finding) ->
            out.append(finding.status().name().toLowerCase(Locale.ROOT) + " " + subject + " " + finding.text() + "\n"));

    @Test
    void warnsOfAnUntestedJavaAndOfLittleMemory() {
        assertThat(computer("21", GB, 4 * GB).checkJava().status()).isEqualTo(OK);
        assertThat(computer("25", GB, 4 * GB).checkJava().status()).isEqualTo(WARNING);
        assertThat(computer("17", GB, 4 * GB).checkMemory().status()).isEqualTo(OK);
        assertThat(computer("17", GB / 2, 4 * GB).checkMemory().text()).contains("-Xmx1g");
        assertThat(computer("17", GB, GB).checkMemory().text()).contains("at least 2.0 GB");
    }

    @Test
    void failsOnAPlatformWithNoPostgres() {
        assertThat(Computer.current().checkPlatform().status()).isEqualTo(OK);
        assertThat(computer("17", GB, GB).checkPlatform().status()).isEqualTo(FAILED);
    }

    @Test
    void failsWhereCollectionWouldPause() {
        assertThat(FolderCheck.judgeSpace(GB - 1, Schedule.DEFAULT).status()).isEqualTo(FAILED);
        assertThat(FolderCheck.judgeSpace(GB, Schedule.DEFAULT).status()).isEqualTo(WARNING);
        assertThat(FolderCheck.judgeSpace(5 * GB, Schedule.DEFAULT).status()).isEqualTo(OK);
        assertThat(FolderCheck.judgeSpace(101 * GB, Schedule.DEFAULT).text())
                .contains("up to 1.8 GB", "room for 56 a second");
    }

    @Test
    void namesAFileSystemThatDoesNotSuit() throws IOException {
        assertThat(FolderCheck.judgeFileSystem("ext4", true).status()).isEqualTo(OK);
        assertThat(FolderCheck.judgeFileSystem("ext4", false).text()).contains("noexec");
        assertThat(FolderCheck.judgeFileSystem("nfs4", true).status()).isEqualTo(WARNING);
        assertThat(FolderCheck.judgeFileSystem("tmpfs", true).status()).isEqualTo(WARNING);

        assertThat(new FolderCheck(folder).checkFileSystem().status()).isNotEqualTo(FAILED);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void seesWhetherTheFolderIsHeld() throws IOException {
        var check = new FolderCheck(folder);
        try (var held = StateFolder.open(folder)) {
            assertThat(held.scratch()).exists();
            assertThat(check.checkAccess().text()).contains("in use by a running Tidewatch");
        }
        assertThat(check.checkAccess().status()).isEqualTo(OK);
    }

    @Test
    void refusesAFileAndAFolderOfOtherFiles() throws IOException {
        Path file = Files.createFile(folder.resolve("thesis.txt"));

        assertThat(new FolderCheck(folder).checkAccess().text()).contains("holds other files");
        assertThat(new FolderCheck(file.resolve("data")).checkAccess().text()).contains("thesis.txt is not a folder");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void warnsOfAnOpenFolderAndLeavesItSo() throws IOException {
        var open = PosixFilePermissions.fromString("rwxr-x---");
        Files.setPosixFilePermissions(folder, open);

        assertThat(new FolderCheck(folder).checkAccess().text()).contains("chmod 700");
        assertThat(Files.getPosixFilePermissions(folder)).isEqualTo(open);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void failsOnAFolderThatCannotBeMade() throws IOException {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("r-x------"));
        assumeFalse(Files.isWritable(folder), "root can write anywhere");

        assertThat(new FolderCheck(folder.resolve("data")).checkAccess().text()).contains("is not writable");
    }

    @Test
    void givesUpOnASilentSource() throws Exception {
        try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String yaml = "sources: {bluesky: {hosts: 'ws://127.0.0.1:%1$s', profiles: 'http://127.0.0.1:%1$s'}}"
                    .formatted(silent.getLocalPort());
            Path file = Files.writeString(folder.resolve("settings.yaml"), yaml);

            new SourceChecks(SettingsFile.load(file, List.of(), Map.of()), false, false, Duration.ofSeconds(1))
                    .addTo(checks);
        }
        assertThat(out.toString()).containsPattern("failed +source bluesky +no answer in 1 s");
    }

    @Test
    void aCheckThatBreaksStopsNoOther() throws InterruptedException {
        checks.check("first", () -> {
            throw new IOException("two\nlines");
        });
        checks.check("second", () -> Finding.ok("fine"));

        assertThat(out.toString().lines().map(line -> line.replaceAll(" +", " ")))
                .containsExactly(
                        "failed first could not be checked: java.io.IOException: two; lines", "ok second fine");
        assertThat(checks.passed()).isFalse();
    }

    private static Computer computer(String java, long heap, long memory) {
        return new Computer(Runtime.Version.parse(java), heap, memory, "Linux", "riscv64");
    }
}
