package org.tidewatch.core.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.tidewatch.core.alert.Alert.Unit;
import org.tidewatch.core.series.Handover;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Stage;

/**
 * Judges the first buckets of a seeded series against its archive as it is. A run begins within an hour and within a day,
 * so these are judged too: they alarm if what they hold would be too much even for a whole bucket.
 *
 * @param until as in {@link Handover.Trial}
 */
record SeededStart(CarriedHistory archive, long until) {
    /** {@code method} judges observations from a time on. Returns the buckets that alarm, each as provisional. */
    List<Judged> alarms(
            List<SignalRow> rows,
            String signal,
            Unit unit,
            long from,
            BiFunction<List<Observation>, Long, List<Judged>> method) {
        long firstWhole = rows.stream()
                .filter(Observation::isWhole)
                .mapToLong(row -> row.bucket().start())
                .findFirst()
                .orElse(Long.MAX_VALUE);
        long end = Math.max(until, firstWhole);
        if (from >= end) {
            return List.of();
        }
        List<Observation> whole = archive.complete(rows, signal, unit).stream()
                .filter(Observation::isWhole)
                .toList();
        if (whole.stream().allMatch(Observation::isOwn)) {
            return List.of();
        }
        var judged = new ArrayList<>(method.apply(before(until, whole), from));
        for (SignalRow row : rows) {
            long start = row.bucket().start();
            if (start >= from && start < end && !Observation.isWhole(row)) {
                judged.addAll(judgePart(Observation.of(row, signal, unit), before(start, whole), method));
            }
        }
        return judged.stream().filter(Judged::alarms).map(Judged::asProvisional).toList();
    }

    private static List<Judged> judgePart(
            Observation part, List<Observation> past, BiFunction<List<Observation>, Long, List<Judged>> method) {
        int period = Handover.periodOf(part.bucket());
        List<Observation> alike = past.stream()
                .filter(seen -> Handover.periodOf(seen.bucket()) == period && seen.hasTotal() == part.hasTotal())
                .toList();
        if (alike.isEmpty()
                || part.count() < SpikeDetector.LEAST_OBSERVED
                || part.count() <= MedianWeek.median(alike.stream().mapToDouble(Observation::count))) {
            return List.of();
        }
        long usualTotal = Math.round(MedianWeek.median(alike.stream().mapToDouble(Observation::total)));
        SignalRow row = part.row();
        var asWhole = new SignalRow(
                row.series(),
                row.bucket(),
                row.revision(),
                Stage.CLOSED,
                1,
                row.tally(),
                row.population(),
                row.custom());
        var all = new ArrayList<>(past);
        all.add(new Observation(asWhole, part.count(), Math.max(part.total(), usualTotal), Conversion.NONE));
        return method.apply(all, row.bucket().start());
    }

    private static List<Observation> before(long time, List<Observation> all) {
        return all.stream().takeWhile(seen -> seen.bucket().start() < time).toList();
    }
}
