package org.tidewatch.research.users;

import static org.tidewatch.research.ResearchSettings.VIEWS;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.research.users.algebra.Cca;
import org.tidewatch.research.users.algebra.DeepCca;
import org.tidewatch.research.users.algebra.Vectors;
import org.tidewatch.research.users.corpus.Population;
import org.tidewatch.research.users.settings.Fusion;
import org.tidewatch.research.users.settings.UserSettings;
import org.tidewatch.research.users.settings.View;

/** A vector for each row of a {@link Population}, from one view or from a fusion. */
public final class UserVectors {
    private final String name;
    private final float[][] vectors;
    private final int users;
    private final float[][] features;
    private final int[] parts;

    private UserVectors(String name, float[][] vectors, int users, float[][] features, int... parts) {
        this.name = name;
        this.vectors = vectors;
        this.users = users;
        this.features = features;
        this.parts = parts;
    }

    static UserVectors of(View view, float[][] vectors, int users) {
        if (Arrays.stream(vectors, 0, users).allMatch(Vectors::isMissing)) {
            throw new TidewatchException(("No user has a vector in the view '%s': %s. Leave it out of " + VIEWS + ".")
                    .formatted(view.id(), view.source().lack()));
        }
        // The roots of shares have length 1, and their distance is Hellinger's.
        float[][] directions = Arrays.stream(vectors)
                .map(view.isOfTopics() ? UserVectors::roots : Vectors::unit)
                .toArray(float[][]::new);
        // Standardising makes each view weigh the same.
        return new UserVectors(view.id(), vectors, users, Vectors.standardised(directions, users), vectors[0].length);
    }

    static UserVectors of(Fusion fusion, List<UserVectors> views, UserSettings settings) {
        int users = views.get(0).users;
        int dimensions = settings.dimensions();
        List<float[][]> parts = views.stream().map(view -> view.features).toList();
        float[][] fused =
                switch (fusion) {
                    case CONCAT -> Vectors.sideBySide(parts);
                    case CCA -> Cca.variates(Vectors.sideBySide(parts), users, widthsOf(views), dimensions);
                    case WGCCA -> Cca.weighted(parts, settings.weightOfEachView(), users, dimensions);
                    case DCCA ->
                        DeepCca.variates(parts, settings.weightOfEachView(), users, dimensions, settings.seed());
                    case TUNED -> throw new IllegalArgumentException("Tuning needs an attribute");
                };
        int[] widths = fusion == Fusion.CONCAT ? widthsOf(views) : new int[] {fused[0].length};
        return new UserVectors(fusion.id(), fused, users, fused, widths);
    }

    /** The views side by side, each with this variance. */
    static UserVectors tuned(List<UserVectors> views, double[] weights) {
        float[][] joined = Vectors.sideBySide(IntStream.range(0, weights.length)
                .mapToObj(view -> Arrays.stream(views.get(view).features)
                        .map(row -> Vectors.scaled(row, Math.sqrt(weights[view])))
                        .toArray(float[][]::new))
                .toList());
        return new UserVectors(Fusion.TUNED.id(), joined, views.get(0).users, joined, widthsOf(views));
    }

    private static int[] widthsOf(List<UserVectors> views) {
        return views.stream().mapToInt(UserVectors::dimensions).toArray();
    }

    public String name() {
        return name;
    }

    public int dimensions() {
        return vectors[0].length;
    }

    /** False for a row that lacks what the view is made of, such as words or ties. */
    public boolean has(int row) {
        return !Vectors.isMissing(vectors[row]);
    }

    public float value(int row, int dimension) {
        return vectors[row][dimension];
    }

    /** How many users have a vector. */
    public long covered() {
        return IntStream.range(0, users).filter(this::has).count();
    }

    /** The vector as fusion, cohorts and the probe take it. One that is missing lies at the users' mean, which is 0. */
    float[] features(int row) {
        return features[row];
    }

    /** The widths of the views that lie side by side in it, or else its own. */
    int[] parts() {
        return parts;
    }

    private static float[] roots(float[] shares) {
        var roots = new float[shares.length];
        for (int i = 0; i < roots.length; i++) {
            roots[i] = (float) Math.sqrt(shares[i]);
        }
        return roots;
    }
}
