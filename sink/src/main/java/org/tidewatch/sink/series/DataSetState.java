package org.tidewatch.sink.series;

public enum DataSetState {
    /** Still being counted, or interrupted before its end. */
    RUNNING,
    /** Complete: nothing in it will change. */
    DONE
}
