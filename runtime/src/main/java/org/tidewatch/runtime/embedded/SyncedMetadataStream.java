package org.tidewatch.runtime.embedded;

import java.io.File;
import java.io.IOException;
import org.apache.flink.core.fs.RecoverableFsDataOutputStream;
import org.apache.flink.core.fs.RecoverableWriter.CommitRecoverable;
import org.apache.flink.core.fs.RecoverableWriter.ResumeRecoverable;

/** A checkpoint's metadata, whose renaming completes the checkpoint. The folders are synced before and after that. */
final class SyncedMetadataStream extends RecoverableFsDataOutputStream {
    /** Those of the checkpoint, the job and the data set, and the one that holds all data sets. */
    private static final int FOLDERS_ABOVE = 4;

    interface FolderSync {
        void sync(File folder) throws IOException;
    }

    private final RecoverableFsDataOutputStream draft;
    private final File checkpoint;
    private final FolderSync folders;

    SyncedMetadataStream(RecoverableFsDataOutputStream draft, File checkpoint, FolderSync folders) {
        this.draft = draft;
        this.checkpoint = checkpoint;
        this.folders = folders;
    }

    @Override
    public Committer closeForCommit() throws IOException {
        Committer rename = draft.closeForCommit();
        return new Committer() {
            @Override
            public void commit() throws IOException {
                // The state files come first, so that no metadata names a file that is lost.
                folders.sync(new File(checkpoint.getParentFile(), "shared"));
                folders.sync(checkpoint);
                rename.commit();
                File folder = checkpoint;
                for (int level = 0; level < FOLDERS_ABOVE && folder != null; level++) {
                    folders.sync(folder);
                    folder = folder.getParentFile();
                }
            }

            @Override
            public void commitAfterRecovery() throws IOException {
                rename.commitAfterRecovery();
            }

            @Override
            public CommitRecoverable getRecoverable() {
                return rename.getRecoverable();
            }
        };
    }

    @Override
    public void write(int value) throws IOException {
        draft.write(value);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
        draft.write(bytes, from, length);
    }

    @Override
    public long getPos() throws IOException {
        return draft.getPos();
    }

    @Override
    public void flush() throws IOException {
        draft.flush();
    }

    @Override
    public void sync() throws IOException {
        draft.sync();
    }

    @Override
    public ResumeRecoverable persist() throws IOException {
        return draft.persist();
    }

    @Override
    public void close() throws IOException {
        draft.close();
    }
}
