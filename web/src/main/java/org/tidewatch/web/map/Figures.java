package org.tidewatch.web.map;

import java.util.Collection;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.report.ShareRules;
import org.tidewatch.core.report.Smoothing;
import org.tidewatch.core.report.Smoothing.Rate;
import org.tidewatch.web.map.PlaceReadings.Reading;

/** Turns the readings of all places in one bucket into shares and ratios, plain and smoothed. */
final class Figures {
    private final MapView.ShareBase base;
    private final long postsOfTopic;
    private final @Nullable Smoothing shares;
    private final Smoothing ratios;

    /**
     * Withheld places are not among the readings, so no smoothed figure depends on one alone.
     *
     * @param around that of the area which holds the places
     */
    Figures(MapView.ShareBase base, long postsOfTopic, Collection<Reading> readings, @Nullable Reading around) {
        this.base = base;
        this.postsOfTopic = postsOfTopic;
        // Shares of one large base are equally sure, and are not meant to be alike.
        this.shares = Optional.ofNullable(around)
                .filter(unused -> base == MapView.ShareBase.PLACE)
                .flatMap(this::shareOf)
                .map(centre -> Smoothing.ofShares(
                        readings.stream()
                                .flatMap(reading -> shareOf(reading).stream())
                                .toList(),
                        centre.value()))
                .orElse(null);
        this.ratios = Smoothing.ofRatios(
                readings.stream().flatMap(reading -> ratioOf(reading).stream()).toList());
    }

    MapView.Figure of(Reading reading) {
        Optional<Rate> share = shareOf(reading);
        Optional<Rate> ratio = ratioOf(reading);
        return new MapView.Figure(
                reading.base().count(),
                totalOf(reading),
                reading.base().posts(),
                reading.base().unscored(),
                reading.base().sample(),
                share.map(Rate::value).orElse(null),
                share.map(rate -> shares == null ? rate.value() : shares.of(rate))
                        .orElse(null),
                reading.expected(),
                ratio.map(Rate::value).orElse(null),
                ratio.map(ratios::of).orElse(null));
    }

    private long totalOf(Reading reading) {
        return base == MapView.ShareBase.TOPIC
                ? postsOfTopic
                : Objects.requireNonNullElse(reading.base().total(), 0L);
    }

    private Optional<Rate> shareOf(Reading reading) {
        long total = totalOf(reading);
        return ShareRules.isTooFew(total)
                ? Optional.empty()
                : Optional.of(new Rate((double) reading.base().count(), (double) total));
    }

    private static Optional<Rate> ratioOf(Reading reading) {
        return Optional.ofNullable(reading.expected())
                .map(expected -> new Rate((double) reading.base().count(), expected));
    }
}
