package org.tidewatch.research.users.views;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import org.tidewatch.research.Cancellation;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.research.users.algebra.TruncatedSvd;
import org.tidewatch.research.users.algebra.Vectors;
import org.tidewatch.research.users.corpus.Population;
import org.tidewatch.research.users.settings.UserSettings;
import org.tidewatch.scorer.image.UnreadableImage;

/** The mean embedding of a sample of each user's images, cut to its leading directions. */
public final class ImageView {
    private static final int IMAGES_EACH = 25;
    private static final int REFUSALS_SHOWN = 20;

    public interface Encoder {
        float[] embed(Path image) throws UnreadableImage;
    }

    private final Encoder encoder;
    private final ProgressListener progress;

    /** The listener is told of the images that are refused, and why. */
    public ImageView(Encoder encoder, ProgressListener progress) {
        this.encoder = encoder;
        this.progress = progress;
    }

    public float[][] vectorsOf(Population population, Map<Long, List<Path>> images, UserSettings settings) {
        Comparator<Path> byLot = Comparator.<Path>comparingLong(
                        file -> settings.lotOf(file.getFileName().toString().hashCode()))
                .thenComparing(Comparator.naturalOrder());
        List<List<Path>> drawn = population.rows().stream()
                .map(row -> row.undatedIn(images).orElse(List.of()).stream()
                        .sorted(byLot)
                        .limit(IMAGES_EACH)
                        .toList())
                .toList();
        var refusals = new ConcurrentSkipListSet<String>();
        float[][] means = drawn.parallelStream()
                .map(files -> directionOf(files, refusals))
                .toArray(float[][]::new);
        refusals.stream().limit(REFUSALS_SHOWN).forEach(progress::note);
        if (!refusals.isEmpty()) {
            progress.note(String.format(
                    Locale.ROOT,
                    "Left out: %,d of the %,d images that were drawn.",
                    refusals.size(),
                    drawn.stream().mapToInt(List::size).sum()));
        }
        int width = Arrays.stream(means).mapToInt(mean -> mean.length).max().orElse(0);
        Arrays.setAll(means, row -> Arrays.copyOf(means[row], width));
        return TruncatedSvd.coordinates(means, population.users().size(), settings.dimensions(), settings.seed());
    }

    /** Empty if no image can be read. */
    private float[] directionOf(List<Path> files, Set<String> refusals) {
        var sum = new float[0];
        for (Path file : files) {
            Cancellation.check();
            try {
                float[] embedding = Vectors.unit(encoder.embed(file));
                sum = Arrays.copyOf(sum, embedding.length);
                Vectors.add(sum, 1, embedding);
            } catch (UnreadableImage e) {
                refusals.add(String.valueOf(e.getMessage()).replaceAll("\\p{Cntrl}", " "));
            }
        }
        return Vectors.unit(sum);
    }
}
