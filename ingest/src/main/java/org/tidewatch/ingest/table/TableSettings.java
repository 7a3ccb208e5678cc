package org.tidewatch.ingest.table;

import org.tidewatch.core.Setting;

/** The settings for reading tables that messages mention. */
public final class TableSettings {
    public static final Setting COUNT_COLUMN = new Setting("count-column");
    public static final Setting DATE_COLUMN = new Setting("date-column");
    public static final Setting DATE_ORDER = new Setting("date-order");
    public static final Setting DECIMAL_MARK = new Setting("decimal-mark");
    public static final Setting MEASURE = new Setting("measure");
    public static final Setting SERIES_COLUMN = new Setting("series-column");
    public static final Setting SUM_ROWS = new Setting("sum-rows");
    public static final Setting TOPIC = new Setting("topic");

    private TableSettings() {}
}
