package org.tidewatch.core.detect;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.tidewatch.core.time.Bucket;

/**
 * Judges each hour against the {@link HourlyProfile} of the four weeks before its day.
 *
 * <p>An open hour alarms when it would do so even if the rest of it were ordinary. So the excess needed is the same at
 * every look, and by Lévy's inequality any number of looks is at most twice as likely to alarm as the last alone.
 */
final class Hourly {
    static final int HISTORY_DAYS = 28;

    private Hourly() {}

    /** Judges those of the hours, which are in time order, that are wanted and have enough history, if only for a provisional verdict. */
    static List<Judged> judge(
            List<Observation> observations,
            ZoneId zone,
            Predicate<Observation> wanted,
            ToDoubleFunction<Bucket> rate,
            boolean provisional) {
        var judged = new ArrayList<Judged>();
        if (observations.stream().noneMatch(wanted)) {
            return judged;
        }
        List<Hour> hours =
                observations.stream().map(seen -> Hour.of(seen, zone)).toList();
        for (int oldest = 0, start = 0, end = 0; start < hours.size(); start = end) {
            long day = hours.get(start).day();
            while (end < hours.size() && hours.get(end).day() == day) {
                end++;
            }
            while (hours.get(oldest).day() < day - HISTORY_DAYS) {
                oldest++;
            }
            List<Hour> today = hours.subList(start, end).stream()
                    .filter(hour -> wanted.test(hour.seen()))
                    .toList();
            if (!today.isEmpty()) {
                judged.addAll(judgeDay(hours.subList(oldest, start), today, rate, provisional));
            }
        }
        return judged;
    }

    private static List<Judged> judgeDay(
            List<Hour> history, List<Hour> today, ToDoubleFunction<Bucket> rate, boolean provisional) {
        List<Hour> whole =
                history.stream().filter(hour -> hour.seen().isWhole()).toList();
        // Hours of earlier versions serve only until the series has enough of its own.
        List<Hour> own = whole.stream().filter(hour -> hour.seen().isOwn()).toList();
        if (own.size() < whole.size() && daysIn(own) >= Baseline.WARM_UP_DAYS) {
            whole = own;
        }
        int days = daysIn(whole);
        boolean young = days < Baseline.WARM_UP_DAYS;
        if (days < (provisional ? Provisional.FEWEST_DAYS : Baseline.WARM_UP_DAYS)) {
            return List.of();
        }
        List<Hour> known = whole;
        double doubt = young ? Provisional.doubtOfHours(known, today.get(0).day()) : 0;
        var profile = new HourlyProfile(whole, days);
        return today.stream()
                .filter(hour -> !young || Provisional.canJudge(known, hour))
                .map(hour -> new Judged(
                        hour.seen(),
                        judge(profile, hour, rate.applyAsDouble(hour.seen().bucket()), doubt),
                        young))
                .toList();
    }

    static int daysIn(List<Hour> hours) {
        return (int) hours.stream().mapToLong(Hour::day).distinct().count();
    }

    private static Judgement judge(HourlyProfile profile, Hour hour, double rate, double doubt) {
        double part = hour.seen().isWhole() ? 1 : hour.seen().row().coverage();
        Forecast whole = profile.forecast(hour, hour.exposure() / part).widenedBy(doubt);
        var soFar = new Forecast(whole.mean() * part, whole.dispersion());
        double rest = whole.mean() - soFar.mean();
        long upper = whole.upper(Thresholds.ofHour(rate, hour.seen().hasTotal()), rest);
        return new Judgement(soFar.mean(), soFar.deviation(), (double) upper, whole.score(hour.count() + rest));
    }
}
