package org.tidewatch.runtime.seed;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Reach;
import org.tidewatch.ingest.archive.Findings;
import org.tidewatch.ingest.archive.Layout;

/** Refuses files that say that they are of another source than the one that they are to seed. */
record SameSource(String source, Plan plan) implements Findings {
    /** By the word that begins the name of a format. */
    private static final Map<String, String> PLATFORMS = Map.of(
            "Bluesky",
            "bluesky",
            "Mastodon",
            "mastodon",
            "ActivityPub",
            "mastodon",
            "Twitter",
            "x",
            "X",
            "x",
            "X's",
            "x",
            "Reddit",
            "reddit");

    @Override
    public void layout(Layout layout) {
        String ofFiles = PLATFORMS.get(layout.format().split(" ", 2)[0]);
        String ofSource = platform();
        if (ofFiles != null && ofSource != null && !ofFiles.equals(ofSource)) {
            throw new TidewatchException("%s is in the format %s, and so is not of the source %s."
                    .formatted(layout.source(), layout.format(), source));
        }
    }

    @Override
    public void recording(String recorded) {
        if (!recorded.equals(source)) {
            throw new TidewatchException(
                    "The files are a recording of the source %s, and not of %s.".formatted(recorded, source));
        }
    }

    boolean isWholePlatform() {
        return platform() != null && plan.hasPopulation(source);
    }

    /** A plan does not hold a source's type. A feed of the user's own may carry any platform. */
    private @Nullable String platform() {
        Reach reach = plan.sources().get(source);
        if (reach == Reach.TOPICS) {
            return "x";
        }
        if (reach == Reach.TIMELINE) {
            return "mastodon";
        }
        return PLATFORMS.containsValue(source) ? source : null;
    }
}
