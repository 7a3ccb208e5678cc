package org.tidewatch.sink.series;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.detect.Band;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Task;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.database.Transactions;

/** What detection expects of the stored series, worked out from their rows by the code that judges them. */
public final class Baselines {
    private static final String COVERED_DAYS = """
            from series_row s where s.data_set = v.data_set and s.version = v.id and grain = 'DAY'
                and stage <> 'OPEN' and coverage >= %s
            """.formatted(SpikeDetector.LEAST_COVERAGE);
    /** Counts the days of other slices only if the whole has too few. A divided one has no more than that which it divides. */
    private static final String WARM_UP = """
            select case
                when exists (select %1$s and source = '*' and language = '*' and split = '*' offset ? - 1) then ?
                else coalesce((select max(days) from (select count(*) as days %1$s and split = '*' group by source, language) slices), 0)
                end as days, v.*
            from series_version v where data_set = ? order by %2$s
            """.formatted(COVERED_DAYS, SeriesSql.TOPIC_ORDER);

    private static final String CUSTOM_WARM_UP = """
            select t.name, coalesce((select max(days) from (
                select count(*) as days from series_row s
                where s.data_set = t.data_set and s.version = ? and source = any (?) and language = '*' and split = '*'
                    and grain = 'DAY' and stage <> 'OPEN' and (custom -> 'tasks' -> t.version ->> 'coverage')::float8 >= %s
                group by source) sources), 0)
            from custom_task t where data_set = ? and version = any (?) order by name
            """.formatted(SpikeDetector.LEAST_COVERAGE);

    private final Transactions transactions;

    public Baselines(Transactions transactions) {
        this.transactions = transactions;
    }

    /**
     * By the id of its version, a band for each judged hour or day that starts within the span. Gaps, the warm-up, the open day and
     * weeks have none.
     */
    public Map<String, List<Band>> bands(
            String dataSetId, String topic, Slice slice, String signal, Alert.Unit unit, Grain grain, Span span) {
        var signals = new Signals(transactions);
        Span history = withHistory(grain, span);
        List<StoredRow> whole = slice.placed()
                ? signals.of(dataSetId, topic, slice.undivided(), grain, history, List.of(Measures.POSTS))
                : List.of();
        return new Forecaster(methodOf(dataSetId), series -> new Handovers(transactions).ancestryOf(dataSetId, series))
                .bands(signals.of(dataSetId, topic, slice, grain, history, List.of(signal)), whole, signal, unit, span);
    }

    /** For the places of a slice. It makes no further query. */
    public Forecaster forecasterOfPlaces(String dataSetId, Slice whole) {
        return new Forecaster(methodOf(dataSetId), new Handovers(transactions).ancestriesOfPlaces(dataSetId, whole));
    }

    /**
     * The topics that are still counted and cannot alert yet, with the covered days that each still needs. Days that are carried
     * over count. A topic whose scores need more than its posts is there as "scoring of TOPIC", and a task that needs
     * more than the rest of the topic {@code all} as "signal NAME".
     */
    public Map<String, Integer> warmingUp(String dataSetId) {
        return warmingUp(dataSetId, methodOf(dataSetId));
    }

    public Map<String, Integer> warmingUp(String dataSetId, Method method) {
        int needed = method.warmUpDays();
        var newest = new LinkedHashMap<String, Map.Entry<SeriesVersion, Integer>>();
        transactions.run(transaction -> transaction.stream(
                WARM_UP,
                row -> Map.entry(SeriesSql.version(row), row.getInt("days")),
                own -> newest.put(own.getKey().topic(), own),
                needed,
                needed,
                dataSetId));
        List<Plan> plans = new DataSets(transactions).plansOf(dataSetId);
        if (plans.isEmpty()) {
            return Map.of();
        }
        Plan plan = plans.get(plans.size() - 1);
        newest.keySet()
                .retainAll(plan.versions().stream().map(SeriesVersion::topic).collect(toSet()));
        var missing = new LinkedHashMap<String, Integer>();
        for (Map.Entry<SeriesVersion, Integer> own : newest.values()) {
            if (own.getValue() < needed) {
                coveredDays(dataSetId, own.getKey(), own.getValue())
                        .forEach((name, days) -> missing.put(name, needed - days));
            }
        }
        missing.values().removeIf(days -> days <= 0);
        coveredByCustomTasks(dataSetId, plan).forEach(task -> {
            if (needed - task.getValue() > missing.getOrDefault(SeriesVersion.ALL_TOPIC, 0)) {
                missing.put("signal " + task.getKey(), needed - task.getValue());
            }
        });
        return missing;
    }

    /** Those of a topic, and of the parts of it that have fewer. */
    private Map<String, Integer> coveredDays(String dataSetId, SeriesVersion version, int own) {
        var carried = new CarriedDays(transactions, dataSetId, version);
        int ofPosts = Math.max(own, carried.ofPosts());
        var days = new LinkedHashMap<>(Map.of(version.topic(), ofPosts));
        Map<Task, Integer> ofTasks = carried.ofTasks();
        ofTasks.replaceAll((task, count) -> Math.max(own, count));
        int scored = ofTasks.values().stream().max(Integer::compare).orElse(ofPosts);
        if (scored < ofPosts) {
            days.put("scoring of " + version.topic(), scored);
        }
        ofTasks.forEach((task, count) -> {
            if (count < scored && version.topic().equals(SeriesVersion.ALL_TOPIC)) {
                days.put("signal " + task.id(), count);
            }
        });
        return days;
    }

    /** The days of each that is still counted. */
    private List<Map.Entry<String, Integer>> coveredByCustomTasks(String dataSetId, Plan plan) {
        if (plan.custom().isEmpty()) {
            return List.of();
        }
        var carried = new CarriedDays(transactions, dataSetId, plan.versions().get(0));
        Map<String, Integer> withCarried = plan.custom().stream().collect(toMap(CustomTask::name, carried::of));
        return transactions.query(transaction -> transaction.list(
                CUSTOM_WARM_UP,
                row -> Map.entry(
                        row.getString(1), Math.max(row.getInt(2), withCarried.getOrDefault(row.getString(1), 0))),
                plan.versions().get(0).id(),
                plan.slices().stream().map(Slice::source).toArray(String[]::new),
                dataSetId,
                plan.customVersions().toArray(String[]::new)));
    }

    /** The one that last judged the data set's days. */
    public Method methodOf(String dataSetId) {
        return transactions
                .query(transaction -> transaction.list(
                        "select method from detection where data_set = ?",
                        row -> Method.valueOf(row.getString(1)),
                        dataSetId))
                .stream()
                .findFirst()
                .orElse(Method.ADAPTIVE);
    }

    /** Ingest's clock at detection's last look; zero before the first. */
    public long lookedAt(String dataSetId) {
        return transactions
                .query(transaction -> transaction.list(
                        "select greatest(max(clock), 0) from detection where data_set = ?",
                        row -> row.getLong(1),
                        dataSetId))
                .get(0);
    }

    /** Days are few, and all of them are read, so that a forecast does not depend on the span that it is asked in. */
    public static Span withHistory(Grain grain, Span span) {
        return new Span(grain == Grain.DAY ? 0 : SpikeDetector.historyFor(grain, span.from()), span.to());
    }
}
