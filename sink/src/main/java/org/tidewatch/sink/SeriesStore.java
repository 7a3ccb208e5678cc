package org.tidewatch.sink;

import org.tidewatch.sink.live.CollectionLog;
import org.tidewatch.sink.live.OperatorMetrics;
import org.tidewatch.sink.series.Baselines;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.sink.series.Languages;
import org.tidewatch.sink.series.Seeds;
import org.tidewatch.sink.series.Signals;

/** Data sets and their series, with the coverage and baselines that are needed to read them. */
public interface SeriesStore {
    DataSets dataSets();

    Signals signals();

    Languages languages();

    CollectionLog collection();

    Baselines baselines();

    Seeds seeds();

    OperatorMetrics operatorMetrics();
}
