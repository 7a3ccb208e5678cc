package org.tidewatch.core.explain;

import static java.time.format.DateTimeFormatter.ISO_OFFSET_DATE_TIME;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.coordination.Coordination;
import org.tidewatch.core.report.Sampled;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Span;

/**
 * Why an episode was raised, as of its strongest alarm. It holds no post, author or handle, so it is kept after the
 * evidence has gone. The API shows it as it is; its times are ISO 8601.
 *
 * @param summary the findings as plain sentences, most important first
 * @param checks empty without evidence, like the lists up to {@code links}; none on accounts if no author is known
 * @param mix from the stored series, and so exact with or without evidence
 * @param coordination null if release 0.1.0 made it
 * @param themes null in the same case, without evidence, and for the alert of a theme
 * @param mourning null if release 0.1.0 made it, and without evidence
 * @param passingOn null in the same cases
 */
public record Explanation(
        String madeAt,
        List<String> summary,
        Peak peak,
        Basis evidence,
        List<Check> checks,
        List<Item> spreading,
        List<Term> words,
        List<Term> hashtags,
        List<Term> links,
        List<Category> mix,
        @Nullable Coordination coordination,
        @Nullable RiseThemes themes,
        @Nullable Mourning mourning,
        @Nullable PassingOn passingOn) {

    public Explanation withThemes(@Nullable RiseThemes found) {
        return new Explanation(
                madeAt,
                summary,
                peak,
                evidence,
                checks,
                spreading,
                words,
                hashtags,
                links,
                mix,
                coordination,
                found,
                mourning,
                passingOn);
    }

    /** Whether release 0.1.0 made it, which did not record what the mix is a share of. */
    public boolean lacksBases() {
        return mix.stream().anyMatch(category -> category.total() == null);
    }

    public Explanation withMix(List<Category> other) {
        return new Explanation(
                madeAt,
                summary,
                peak,
                evidence,
                checks,
                spreading,
                words,
                hashtags,
                links,
                other,
                coordination,
                themes,
                mourning,
                passingOn);
    }

    /**
     * The alarm that is explained.
     *
     * @param unit {@code authors} or {@code posts}
     * @param low with {@code high}, the interval that holds 95% of quiet buckets
     * @param upper the highest value that would have raised no alert
     * @param provisional as in {@link Alert}
     */
    public record Peak(
            String signal,
            String source,
            String language,
            String split,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> dimensions,
            String grain,
            String from,
            String to,
            String unit,
            long observed,
            double expected,
            double low,
            double high,
            double upper,
            boolean provisional) {
        public static final String AUTHORS = "authors";

        public Peak {
            dimensions = Objects.requireNonNullElse(dimensions, Map.of());
        }

        public static Peak of(Episode.Member member) {
            Alert alert = member.alert();
            ZoneId zone = ZoneId.of(member.version().zone());
            return new Peak(
                    alert.signal(),
                    member.slice().source(),
                    member.slice().language(),
                    member.slice().split(),
                    member.slice().dimensions(),
                    alert.bucket().grain().id(),
                    ISO_OFFSET_DATE_TIME.format(
                            Instant.ofEpochMilli(alert.bucket().start()).atZone(zone)),
                    ISO_OFFSET_DATE_TIME.format(
                            Instant.ofEpochMilli(alert.bucket().end()).atZone(zone)),
                    alert.unit().name().toLowerCase(Locale.ROOT),
                    alert.observed(),
                    alert.expected(),
                    alert.low(),
                    alert.high(),
                    alert.upper(),
                    alert.provisional());
        }

        /** The episode's peak or, if that is an hour whose whole day alarmed too, the day, which has more posts to go on. */
        public static Episode.Member subjectOf(Episode episode) {
            Episode.Member peak = episode.peak();
            Bucket day = peak.day();
            return episode.alerts().stream()
                    .filter(member -> member.version().equals(peak.version())
                            && member.slice().equals(peak.slice())
                            && member.alert().signal().equals(peak.alert().signal())
                            && member.alert().bucket().equals(day))
                    .findFirst()
                    .orElse(peak);
        }

        Span span() {
            return new Span(
                    OffsetDateTime.parse(from).toInstant().toEpochMilli(),
                    OffsetDateTime.parse(to).toInstant().toEpochMilli());
        }

        /** Observed against expected, in words. */
        public String figures() {
            return String.format(
                    Locale.ROOT,
                    "%,d %s, against %,.1f expected (95%% interval %,.0f to %,.0f)",
                    observed,
                    unit,
                    expected,
                    low,
                    high);
        }
    }

    public enum State {
        /** Every post was read. */
        COMPLETE,
        /** A random sample was read, so the figures are estimates. */
        SAMPLED,
        /** Some of the posts have expired, or are not stored yet. */
        PARTIAL,
        /** None of the posts is held. */
        MISSING
    }

    /**
     * What the findings rest on.
     *
     * @param posts how many the series counted at the peak
     * @param read how many of those were read
     * @param baselineRead how many earlier posts were read to compare words with
     * @param authorsKnown whether any post that was read has an author
     */
    public record Basis(State state, long posts, int read, int baselineRead, boolean authorsKnown) {
        /** Fewer posts say nothing of what is usual. */
        public static final int LEAST_BASELINE = 20;

        public boolean hasEveryPart() {
            return state == State.COMPLETE || state == State.SAMPLED;
        }

        public boolean hasBaseline() {
            return baselineRead >= LEAST_BASELINE;
        }
    }

    public enum Without {
        ACCOUNTS,
        COPIES,
        LINK,
        ALL
    }

    /**
     * The alarm with some posts taken out.
     *
     * @param removed how many accounts, copied texts or links; for {@code ALL}, their sum
     * @param remaining what is left of {@link Peak#observed}
     * @param upper {@link Peak#upper}, for a denominator that has lost the same posts
     * @param clear false if the two are within the error of the sample
     */
    public record Check(Without without, int removed, long remaining, double upper, boolean survives, boolean clear) {}

    /**
     * One text that is spreading.
     *
     * @param copies posts that repeat it, near-copies included; these are in the count
     * @param reposts these are never in the count
     * @param accounts how many were seen posting copies, so a lower bound in a sample; null if unknown
     * @param share of the peak's posts that are copies of it
     * @param link the label of a link that it carries, if enough authors used that
     */
    public record Item(
            long copies,
            long reposts,
            @Nullable Integer accounts,
            double share,
            @Nullable String link) {}

    /**
     * A word, a hashtag or a link's label.
     *
     * @param share of the peak's authors who used it
     * @param total those authors, whether they used it or not; null if release 0.1.0 stored it
     * @param usualShare the same before the episode; null with no baseline, like {@code usualTotal}
     */
    public record Term(
            String term,
            long authors,
            double share,
            @Nullable Long total,
            @Nullable Double usualShare,
            @Nullable Long usualTotal) {}

    /**
     * One signal of the peak's topic.
     *
     * @param share of the posts that its task scored
     * @param total those posts; null if release 0.1.0 stored it, like {@code unscored}
     * @param unscored the peak's posts that its model did not read
     * @param usualShare the same before the episode; null with no baseline, like {@code usualTotal}
     * @param sample null for a full count
     */
    public record Category(
            String signal,
            long posts,
            double share,
            @Nullable Long total,
            @Nullable Long unscored,
            @Nullable Double usualShare,
            @Nullable Long usualTotal,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Sampled sample) {}
}
