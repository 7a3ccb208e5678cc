package org.tidewatch.web.map;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.report.Sampled;
import org.tidewatch.core.time.Grain;

/**
 * One signal in every place of an area, for a run of days or weeks.
 *
 * @param kinds the ids of the dimensions of places that the series is divided by
 * @param area {@code world}, or a country's code
 * @param countries those that have ever had a figure that may be shown, and the home country
 * @param least the fewest people that a place's figure stands for
 */
record MapView(
        String topic,
        String signal,
        List<String> kinds,
        String kind,
        Place area,
        List<Place> countries,
        List<Place> places,
        Grain grain,
        ShareBase shareOf,
        int least,
        List<Frame> frames) {
    /** What a share is of. */
    enum ShareBase {
        /** The place's own posts, or those of them that were scored. */
        PLACE,
        /** The topic's posts everywhere. This is for a volume that has no other base. */
        TOPIC
    }

    /** {@code own} is true for a region of the team's own. */
    record Place(String code, String name, boolean own) {}

    /**
     * One day or week.
     *
     * @param coverage zero if the signal was not counted by place, and then there are no figures
     * @param posts all of the topic's, with a place or without
     * @param placed those that have a place of this kind
     * @param around the figure of the country or, for the world, of all posts that have a place
     * @param figures by code. A place that has none is withheld
     */
    record Frame(
            LocalDate start,
            double coverage,
            boolean open,
            boolean provisional,
            @Nullable Long posts,
            @Nullable Long placed,
            @Nullable Figure around,
            Map<String, Figure> figures) {}

    /**
     * In posts.
     *
     * @param share null for a total that is too small
     * @param expected null in a warm-up, in a gap, and until the bucket is over
     */
    record Figure(
            long count,
            long total,
            long posts,
            long unscored,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Sampled sample,

            @Nullable Double share,
            @Nullable Double smoothedShare,
            @Nullable Double expected,
            @Nullable Double ratio,
            @Nullable Double smoothedRatio) {}
}
