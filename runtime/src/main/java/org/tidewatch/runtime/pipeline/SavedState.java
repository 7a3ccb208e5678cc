package org.tidewatch.runtime.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.runtime.checkpoint.metadata.CheckpointMetadata;
import org.apache.flink.runtime.state.IncrementalKeyedStateHandle.HandleAndLocalPath;
import org.apache.flink.runtime.state.IncrementalRemoteKeyedStateHandle;
import org.apache.flink.runtime.state.filesystem.FileStateHandle;
import org.tidewatch.core.AtomicFile;
import org.tidewatch.core.Formats;
import org.tidewatch.core.TidewatchException;

/** Makes a data set's {@link Checkpoints} fit for a job of this release to go on from. */
final class SavedState {
    /** The file, beside the jobs' folders, that holds the format of their state. */
    static final String FORMAT_FILE = "format";

    /** Rises whenever the job's state changes so that an earlier release would misread it. */
    private static final int FORMAT = 2;

    private SavedState() {}

    static void prepare(Checkpoints checkpoints) {
        try {
            claimFormat(checkpoints.folder());
            Path latest = checkpoints.latest().orElse(null);
            if (latest != null && !checkpoints.endInSavepoint()) {
                followMove(latest);
            }
        } catch (IOException | NumberFormatException e) {
            throw new TidewatchException("Cannot read the job's state in " + checkpoints.folder() + ": " + e, e);
        }
    }

    private static void claimFormat(Path folder) throws IOException {
        Path file = folder.resolve(FORMAT_FILE);
        int found = Files.exists(file) ? Integer.parseInt(Files.readString(file).strip()) : 0;
        Formats.requireKnown("The job's state in " + folder, found, FORMAT);
        if (found < FORMAT) {
            AtomicFile.writeDurably(file, (FORMAT + "\n").getBytes(UTF_8));
        }
    }

    /** A checkpoint names its larger files by absolute paths, which are wrong once it is moved, copied or restored. */
    private static void followMove(Path checkpoint) throws IOException {
        Path file = checkpoint.resolve("_metadata");
        CheckpointMetadata metadata = org.apache.flink.runtime.checkpoint.Checkpoints.loadCheckpointMetadata(
                new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(file))),
                SavedState.class.getClassLoader(),
                "file://" + checkpoint);
        boolean moved = false;
        for (HandleAndLocalPath part : partsOf(metadata)) {
            if (part.getHandle() instanceof FileStateHandle handle) {
                Path here = checkpoint
                        .resolveSibling("shared")
                        .resolve(handle.getFilePath().getName());
                var path = new org.apache.flink.core.fs.Path("file://" + here);
                if (!path.getPath().equals(handle.getFilePath().getPath()) && Files.exists(here)) {
                    part.replaceHandle(new FileStateHandle(path, handle.getStateSize()));
                    moved = true;
                }
            }
        }
        if (moved) {
            var out = new ByteArrayOutputStream();
            org.apache.flink.runtime.checkpoint.Checkpoints.storeCheckpointMetadata(metadata, out);
            AtomicFile.writeDurably(file, out.toByteArray());
        }
    }

    private static List<HandleAndLocalPath> partsOf(CheckpointMetadata metadata) {
        return metadata.getOperatorStates().stream()
                .flatMap(operator -> operator.getStates().stream())
                .flatMap(subtask -> subtask.getManagedKeyedState().stream())
                .filter(IncrementalRemoteKeyedStateHandle.class::isInstance)
                .map(IncrementalRemoteKeyedStateHandle.class::cast)
                .flatMap(state -> Stream.concat(state.getSharedState().stream(), state.getPrivateState().stream()))
                .toList();
    }
}
