package org.tidewatch.core.detect;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.tidewatch.core.compare.Comparison;
import org.tidewatch.core.compare.CountedPost;
import org.tidewatch.core.compare.Reading;
import org.tidewatch.core.compare.Succession;
import org.tidewatch.core.series.Handover;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;

/**
 * An invented stream in which nothing happens but that the model is replaced, at noon. Each kind of post has its own
 * daily rhythm, weekend and log-normal noise, as in {@link Town}. The handover is made from the three days before.
 */
final class Upgrade {
    static final String SIGNAL = "emotion.sadness";
    static final long HOUR = 3_600_000;
    static final long DAY = 24 * HOUR;
    static final int DAYS_AFTER = 14;

    private static final Calendar UTC = new Calendar(ZoneOffset.UTC);
    private static final Plan OLD = new Plan(Map.of(), "UTC", "old");
    private static final Plan NEW = new Plan(Map.of(), "UTC", "new");
    private static final long UNSCORED = Measures.mask(List.of(Measures.POSTS));
    private static final long CALM = UNSCORED | Measures.mask(List.of("emotion"));
    private static final long SAD = CALM | Measures.mask(List.of(SIGNAL));

    /** By the kind of post, in the order of {@link Change#shares}, what each model makes of it. */
    private static final long[] BEFORE = {SAD, SAD, CALM, CALM, UNSCORED, UNSCORED};

    private static final long[] AFTER = {SAD, CALM, SAD, CALM, SAD, CALM};

    /** Each is a share of the posts that the old model scores: sad to both, to the old alone and to the new alone. */
    enum Change {
        A_TENTH_DIFFER(0.09, 0.01, 0.01, 0, 0),
        RATE_DOUBLES(0.1, 0, 0.1, 0, 0),
        RATE_HALVES(0.1, 0.1, 0, 0, 0),
        HALF_DIFFER(0.07, 0.03, 0.05, 0, 0),
        MORE_ARE_SCORED(0.08, 0.02, 0.03, 0.35, 1.15),
        RARE_SIGNAL(0.002, 0.001, 0.003, 0, 0),
        OLD_MODEL_SAW_NONE(0, 0, 0.1, 0, 0);

        @SuppressWarnings("ImmutableEnumChecker")
        private final double[] shares;

        Change(double both, double lost, double gained, double newSad, double newCalm) {
            shares = new double[] {both, lost, gained, 1 - both - lost - gained, newSad, newCalm};
        }
    }

    /** When the model is replaced. */
    final long time;

    /** The first whole day of the new model. */
    final long nextDay;

    private final List<long[]> hours = new ArrayList<>();
    private final List<Handover> handovers;

    Upgrade(Change change, double postsAnHour, int daysBefore, long seed) {
        time = daysBefore * DAY + DAY / 2;
        nextDay = time + DAY / 2;
        var random = new Random(new Random(seed).nextLong());
        double[][] rhythms = new double[change.shares.length][];
        for (int kind = 0; kind < rhythms.length; kind++) {
            rhythms[kind] = new double[] {24 * random.nextDouble(), 0.5 * random.nextDouble(), random.nextGaussian()};
        }
        int firstWeekday = random.nextInt(7);
        for (int day = 0; day <= daysBefore + DAYS_AFTER; day++) {
            double[] daily = random.doubles(rhythms.length)
                    .map(unused -> random.nextGaussian())
                    .toArray();
            for (int hour = 0; hour < 24; hour++) {
                long[] posts = new long[rhythms.length];
                for (int kind = 0; kind < posts.length; kind++) {
                    double[] rhythm = rhythms[kind];
                    double weekend = (day + firstWeekday) % 7 > 4 ? 0.15 * rhythm[2] : 0;
                    double level = (1 + rhythm[1] * Math.cos(2 * Math.PI * (hour - rhythm[0]) / 24))
                            * Math.exp(weekend + 0.12 * daily[kind] + 0.15 * random.nextGaussian());
                    // Calm posts are the measure of the others.
                    posts[kind] = Town.poisson(random, postsAnHour * change.shares[kind] * (kind == 3 ? 1 : level));
                }
                hours.add(posts);
            }
        }
        handovers = compare();
    }

    /** The old model's rows, with the handover. */
    CarriedHistory carried(Grain grain) {
        return CarriedHistory.of(new Ancestry(keyOf(NEW), handovers), series -> rows(OLD, BEFORE, grain, 0, time));
    }

    /** The old model's rows as they are, as if the models were the same. */
    List<SignalRow> spliced(Grain grain) {
        var rows = new ArrayList<>(rows(NEW, BEFORE, grain, 0, time - DAY / 2));
        rows.addAll(after(grain));
        return rows;
    }

    List<SignalRow> after(Grain grain) {
        return rows(NEW, AFTER, grain, time, Long.MAX_VALUE);
    }

    /** Had the new model been there all along. */
    List<SignalRow> unchanged(Grain grain) {
        return rows(NEW, AFTER, grain, 0, Long.MAX_VALUE);
    }

    /** A copy in which the signal's share is so many times as high in one bucket. */
    static List<SignalRow> withRise(List<SignalRow> rows, long start, double times) {
        return rows.stream()
                .map(row -> {
                    Tally tally = Tally.zero();
                    tally.add(row.tally());
                    int signal = Measures.indexOf(SIGNAL);
                    tally.counts()[signal] = Math.round(tally.counts()[signal] * times);
                    tally.authors()[signal] = tally.counts()[signal];
                    return row.bucket().start() != start
                            ? row
                            : new SignalRow(row.series(), row.bucket(), 1, row.stage(), 1, tally, row.population());
                })
                .toList();
    }

    private List<Handover> compare() {
        SeriesVersion old = OLD.versions().get(0);
        var held = LongStream.range(time / HOUR - 72, time / HOUR).boxed().toList();
        var succession = new Succession(
                old,
                NEW.versions().get(0),
                held.stream().map(hour -> hour * HOUR).collect(Collectors.toSet()));
        var comparison = new Comparison(NEW, List.of(succession), Comparison.MOST_POSTS);
        var readings = new HashMap<String, Reading>();
        List<String> topics = List.of(old.id());
        for (long hour : held) {
            for (int kind = 0; kind < BEFORE.length; kind++) {
                for (long left = hours.get((int) hour)[kind]; left > 0; left--) {
                    String id = "p" + readings.size();
                    readings.put(id, new Reading(null, AFTER[kind], Map.of()));
                    var before = new Reading(null, BEFORE[kind], Map.of());
                    comparison.accept(new CountedPost(
                            id, hour * HOUR, hour * HOUR, Plan.SOLE_SOURCE, id, "", topics, before, List.of()));
                }
            }
        }
        return comparison.handovers(
                posts -> posts.stream().map(post -> readings.get(post.id())).toList());
    }

    private List<SignalRow> rows(Plan plan, long[] masks, Grain grain, long from, long to) {
        var rows = new ArrayList<SignalRow>();
        SeriesKey series = keyOf(plan);
        int length = grain == Grain.DAY ? 24 : 1;
        for (int first = 0; first < hours.size(); first += length) {
            Tally tally = Tally.zero();
            int covered = 0;
            for (int hour = first; hour < first + length; hour++) {
                if (hour * HOUR >= from && hour * HOUR < to) {
                    covered++;
                    add(hours.get(hour), masks, tally);
                }
            }
            if (covered > 0) {
                double coverage = (double) covered / length;
                rows.add(new SignalRow(
                        series, UTC.bucketOf(grain, first * HOUR), 1, Stage.SEALED, coverage, tally, tally.at(0)));
            }
        }
        return rows;
    }

    private static void add(long[] posts, long[] masks, Tally tally) {
        for (int kind = 0; kind < posts.length; kind++) {
            for (long rest = masks[kind]; rest != 0; rest &= rest - 1) {
                tally.counts()[Long.numberOfTrailingZeros(rest)] += posts[kind];
                tally.authors()[Long.numberOfTrailingZeros(rest)] += posts[kind];
            }
        }
    }

    private static SeriesKey keyOf(Plan plan) {
        return new SeriesKey(plan.versions().get(0).id(), Slice.ALL);
    }
}
