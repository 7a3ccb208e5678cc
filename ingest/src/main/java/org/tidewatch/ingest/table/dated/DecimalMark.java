package org.tidewatch.ingest.table.dated;

public enum DecimalMark {
    POINT,
    COMMA
}
