package org.tidewatch.core.detect;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Task;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;

/**
 * Invented topics in which nothing ever happens. Each signal has its own daily rhythm and weekend, and log-normal noise
 * by the day and by the hour. Half of that noise is a mood that every signal of every topic shares.
 */
final class Town {
    static final Calendar CALENDAR = new Calendar(ZoneId.of("America/New_York"));

    private static final double TRAFFIC = 20_000;
    private static final double DAILY_NOISE = 0.12;
    private static final double HOURLY_NOISE = 0.15;

    /** A topic's hours and days, each in time order. */
    record Topic(SeriesVersion version, List<SignalRow> hours, List<SignalRow> days) {}

    private record Rhythm(double share, double peakHour, double swing, double weekend) {
        static Rhythm of(Random random, double least, double most) {
            return new Rhythm(
                    least * Math.pow(most / least, random.nextDouble()),
                    24 * random.nextDouble(),
                    0.5 * random.nextDouble(),
                    Math.exp(0.15 * random.nextGaussian()));
        }

        double at(ZonedDateTime time) {
            return share
                    * (1 + swing * Math.cos(2 * Math.PI * (time.getHour() - peakHour) / 24))
                    * (time.getDayOfWeek().getValue() > 5 ? weekend : 1);
        }
    }

    private record Moment(Bucket hour, ZonedDateTime time, long traffic, double dailyMood, double hourlyMood) {}

    private final long seed;
    private final List<Moment> moments = new ArrayList<>();

    Town(long seed, int days) {
        this.seed = seed;
        var random = new Random(seed);
        var traffic = new Rhythm(TRAFFIC, 19, 0.7, 0.85);
        LocalDate first = LocalDate.of(2024, 2, 1);
        double dailyMood = 0;
        for (Bucket hour :
                CALENDAR.bucketsOf(new Span(CALENDAR.startOf(first), CALENDAR.startOf(first.plusDays(days))))) {
            if (hour.grain() == Grain.HOUR) {
                var time = Instant.ofEpochMilli(hour.start()).atZone(CALENDAR.zone());
                dailyMood = time.getHour() == 0 ? random.nextGaussian() : dailyMood;
                long posts = poisson(random, traffic.at(time) * Math.exp(0.2 * random.nextGaussian()));
                moments.add(new Moment(hour, time, posts, dailyMood, random.nextGaussian()));
            }
        }
    }

    /** The same each time it is asked for. Topics have from 50 to 50,000 posts a day. */
    Topic topic(int number) {
        return topic(number, 2, 2_000);
    }

    /** A topic whose posts in an average hour lie between these. */
    Topic topic(int number, double least, double most) {
        var random = new Random(new Random(seed + 7919L * (number + 1)).nextLong());
        var version = new SeriesVersion("topic " + number, "", CALENDAR.zone().getId(), "", "", "", "", "");
        var series = new SeriesKey(version.id(), Slice.ALL);
        List<Rhythm> rhythms = Measures.SIGNALS.stream()
                .filter(signal -> !Task.REPORTING.signals().contains(signal))
                .map(signal -> signal.equals(Measures.POSTS)
                        ? Rhythm.of(random, least / TRAFFIC, most / TRAFFIC)
                        : Rhythm.of(random, 0.002, 0.25))
                .toList();
        double[] ownDaily = new double[rhythms.size()];
        var hours = new ArrayList<SignalRow>();
        for (Moment moment : moments) {
            long[] counts = new long[Measures.COUNT];
            for (int i = 0; i < rhythms.size(); i++) {
                ownDaily[i] = moment.time().getHour() == 0 ? random.nextGaussian() : ownDaily[i];
                double noise = DAILY_NOISE * (ownDaily[i] + moment.dailyMood())
                        + HOURLY_NOISE * (random.nextGaussian() + moment.hourlyMood());
                long total = i == 0 ? moment.traffic() : counts[0];
                double share = rhythms.get(i).at(moment.time()) * Math.exp(noise / Math.sqrt(2));
                counts[i] = Math.min(total, poisson(random, total * share));
            }
            for (Task task : Task.PRIMARY) {
                counts[Measures.indexOf(task.id())] = counts[0];
            }
            var tally = new Tally(counts, counts.clone(), new long[Measures.COUNT], new long[Measures.COUNT]);
            hours.add(row(series, moment.hour(), tally, moment.traffic()));
        }
        return new Topic(version, hours, daysOf(series, hours));
    }

    /** A row of another series, with so many times the posts of its topic, and of all topics. */
    static SignalRow scaled(SignalRow row, SeriesKey series, double own, double all) {
        long[] counts = Arrays.stream(row.tally().counts())
                .map(count -> Math.round(count * own))
                .toArray();
        return row(
                series,
                row.bucket(),
                new Tally(counts, counts.clone(), new long[Measures.COUNT], new long[Measures.COUNT]),
                Math.round(row.population().count() * all));
    }

    static long poisson(Random random, double mean) {
        if (mean > 200) {
            return Math.round(mean + Math.sqrt(mean) * random.nextGaussian());
        }
        long count = 0;
        double chance = Math.exp(-mean);
        for (double left = random.nextDouble() - chance; left > 0 && chance > 0; left -= chance) {
            chance *= mean / (double) ++count;
        }
        return count;
    }

    private static List<SignalRow> daysOf(SeriesKey series, List<SignalRow> hours) {
        Map<Long, SignalRow> days = new TreeMap<>();
        for (SignalRow hour : hours) {
            Bucket day = CALENDAR.bucketOf(Grain.DAY, hour.bucket().start());
            SignalRow sum = days.getOrDefault(day.start(), row(series, day, Tally.zero(), 0));
            sum.tally().add(hour.tally());
            days.put(
                    day.start(),
                    row(
                            series,
                            day,
                            sum.tally(),
                            sum.population().count() + hour.population().count()));
        }
        return List.copyOf(days.values());
    }

    private static SignalRow row(SeriesKey series, Bucket bucket, Tally tally, long traffic) {
        return new SignalRow(series, bucket, 1, Stage.SEALED, 1, tally, new Amount(traffic, traffic, 0, 0));
    }
}
