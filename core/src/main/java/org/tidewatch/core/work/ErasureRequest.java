package org.tidewatch.core.work;

/** Waits until a stored request to erase live posts is carried out, and runs the pipeline for it if nothing else does. */
public record ErasureRequest(long erasure) implements WorkRequest<Boolean> {
    @Override
    public Class<Boolean> resultType() {
        return Boolean.class;
    }

    @Override
    public String title() {
        return "Erase";
    }
}
