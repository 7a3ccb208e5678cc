package org.tidewatch.sink.live;

import static org.tidewatch.sink.database.Transaction.timestamp;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import org.tidewatch.core.collect.CollectionAlarm;
import org.tidewatch.core.delivery.DataHealth;
import org.tidewatch.core.report.PlainNames;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.database.Transactions;
import org.tidewatch.sink.series.Baselines;
import org.tidewatch.sink.series.Signals;
import org.tidewatch.sink.series.StoredRow;

/** Finds out, for a digest, whether the data was sound. */
record CollectionCheck(Transactions transactions, String dataSetId, Calendar calendar) {
    /** A reconnect's alarm is over within seconds, and counting that has caught up has lost nothing. */
    private static final String ALARMS = """
            select * from collection_alarm where data_set = ? and (closed is null or closed > ? and kind <> 'LAG')
                and coalesce(closed, ?) >= opened + interval '1 minute' order by opened
            """;

    /** The span is of whole hours. Alarms count from its start until now. */
    DataHealth of(Span span, long now) {
        // Two versions of a series may both have counted an hour.
        var hours = new HashMap<Long, SignalRow>();
        for (StoredRow stored : new Signals(transactions).of(dataSetId, SeriesVersion.ALL_TOPIC, Grain.HOUR, span)) {
            hours.merge(
                    stored.row().bucket().start(),
                    stored.row(),
                    (one, other) -> other.coverage() > one.coverage() ? other : one);
        }
        var alarms = new LinkedHashMap<String, CollectionAlarm>();
        transactions
                .query(transaction -> transaction.list(
                        ALARMS, CollectionLog::alarmIn, dataSetId, timestamp(span.from()), timestamp(now)))
                .stream()
                .map(CollectionLog.StoredAlarm::alarm)
                .filter(alarm -> alarm.kind().affectsCounts())
                .forEach(alarm -> alarms.put(alarm.name(), alarm));
        return new DataHealth(
                span,
                span.length() == 0 ? 0 : calendar.bucketsOf(Grain.HOUR, span).size(),
                hours.values().stream().mapToDouble(SignalRow::coverage).sum(),
                hours.values().stream()
                        .mapToLong(row -> row.amountOf(Measures.POSTS).count())
                        .sum(),
                List.copyOf(alarms.values()),
                new Baselines(transactions)
                        .warmingUp(dataSetId).keySet().stream()
                                .map(topic -> topic.equals(SeriesVersion.ALL_TOPIC) ? PlainNames.ofTopic(topic) : topic)
                                .toList());
    }
}
