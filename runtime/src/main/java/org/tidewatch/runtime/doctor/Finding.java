package org.tidewatch.runtime.doctor;

/** The result of one check. Unless all is well, its text says what to do. */
public record Finding(Status status, String text) {
    public enum Status {
        OK,
        WARNING,
        FAILED
    }

    static Finding ok(String text) {
        return new Finding(Status.OK, text);
    }

    static Finding warning(String text) {
        return new Finding(Status.WARNING, text);
    }

    static Finding failed(String text) {
        return new Finding(Status.FAILED, text);
    }
}
