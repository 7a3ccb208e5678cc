package org.tidewatch.core.report;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.tidewatch.core.explain.Voices;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;

/**
 * Adds up held posts in all, by period and by news site. A post has a signal if its text or its headline has it.
 *
 * <p>An author's key changes daily, so one person on ten days would look like ten. A site and each of its counts are
 * therefore shown only if enough authors stand behind them on a single day.
 */
public final class ReportingTally {
    /** Its counts are rounded, as those of the Bulletin are. */
    public record Site(String domain, ReportingFigures figures) {}

    private static final String ALL = Measures.SUICIDE_RELATED;

    private final Calendar calendar;
    private final Grain grain;
    private final Sums whole = new Sums();
    private final Map<Long, Sums> byPeriod = new HashMap<>();
    private final Map<String, SiteSums> bySite = new HashMap<>();
    private double headlines;
    private boolean estimated;

    public ReportingTally(Calendar calendar, Grain grain) {
        this.calendar = calendar;
        this.grain = grain;
    }

    public void add(ReportingPost post) {
        List<String> signals =
                ReportingFigures.SIGNALS.stream().filter(post::has).toList();
        estimated |= post.weight() > 1;
        headlines += post.ofHeadline().isEmpty() ? 0 : post.weight();
        whole.add(signals, post.weight());
        byPeriod.computeIfAbsent(calendar.bucketOf(grain, post.time()).start(), start -> new Sums())
                .add(signals, post.weight());
        if (post.site() != null) {
            bySite.computeIfAbsent(post.site(), site -> new SiteSums())
                    .add(post, signals, calendar.dateOf(post.time()));
        }
    }

    /** Whether some of the posts stand for others that were not kept. */
    public boolean estimated() {
        return estimated;
    }

    /** How many of the posts link to a headline about suicide. */
    public long headlines() {
        return Math.round(headlines);
    }

    public ReportingFigures whole() {
        return whole.figures();
    }

    public ReportingFigures periodFrom(long start) {
        return byPeriod.getOrDefault(start, new Sums()).figures();
    }

    /** Those that may be named, the most shared first. The order goes by the rounded counts, and so tells no more. */
    public List<Site> sites() {
        return bySite.entrySet().stream()
                .filter(site -> site.getValue().shown.contains(ALL))
                .map(site -> new Site(site.getKey(), site.getValue().figures()))
                .sorted(Comparator.comparingLong((Site site) -> -site.figures().total())
                        .thenComparing(Site::domain))
                .toList();
    }

    private static final class Sums {
        private final Map<String, Double> posts = new HashMap<>();

        void add(List<String> signals, double weight) {
            posts.merge(ALL, weight, Double::sum);
            signals.forEach(signal -> posts.merge(signal, weight, Double::sum));
        }

        long countOf(String signal) {
            return Math.round(posts.getOrDefault(signal, 0.0));
        }

        ReportingFigures figures() {
            return ReportingFigures.of(countOf(ALL), this::countOf);
        }
    }

    private record SignalDay(String signal, LocalDate date) {}

    private record Sharers(Set<String> authors, Set<Integer> unsignedTexts) {}

    private static final class SiteSums {
        private final Sums sums = new Sums();
        private final Map<SignalDay, Sharers> sharers = new HashMap<>();
        private final Set<String> shown = new HashSet<>();

        void add(ReportingPost post, List<String> signals, LocalDate date) {
            sums.add(signals, post.weight());
            note(post, ALL, date);
            signals.forEach(signal -> note(post, signal, date));
        }

        ReportingFigures figures() {
            return ReportingFigures.of(
                    Disclosure.rounded(sums.countOf(ALL)),
                    signal -> shown.contains(signal) ? Disclosure.rounded(sums.countOf(signal)) : null);
        }

        private void note(ReportingPost post, String signal, LocalDate date) {
            if (shown.contains(signal)) {
                return;
            }
            Sharers seen = sharers.computeIfAbsent(
                    new SignalDay(signal, date), day -> new Sharers(new HashSet<>(), new HashSet<>()));
            if (post.authorKey() == null) {
                seen.unsignedTexts().add(post.textHash());
            } else {
                seen.authors().add(post.authorKey());
            }
            if (Voices.areMany(seen.authors().size(), seen.unsignedTexts().size())) {
                shown.add(signal);
            }
        }
    }
}
