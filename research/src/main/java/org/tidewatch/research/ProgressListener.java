package org.tidewatch.research;

/** Hears how a service is getting on. It may be called from any thread. See {@link Cancellation} for stopping one. */
public interface ProgressListener {
    ProgressListener NONE = new ProgressListener() {
        @Override
        public void show(long done, long total) {}

        @Override
        public void note(String note) {}
    };

    /** How many texts the model has read, and of how many. */
    void show(long done, long total);

    /** A sentence for the user, which may mention a {@link org.tidewatch.core.Setting}. */
    void note(String note);
}
