package org.tidewatch.research.users;

import static org.tidewatch.research.ResearchSettings.VIEWS;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.research.users.algebra.Cca;
import org.tidewatch.research.users.algebra.Vectors;
import org.tidewatch.research.users.corpus.Population;
import org.tidewatch.research.users.settings.Fusion;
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
                    .formatted(
                            view.id(),
                            view.isOfNetwork()
                                    ? "no mention, reply or repost joins two of them"
                                    : "their posts have too few words in common"));
        }
        // The roots of shares have length 1, and their distance is Hellinger's.
        float[][] directions = Arrays.stream(vectors)
                .map(view.isOfTopics() ? UserVectors::roots : Vectors::unit)
                .toArray(float[][]::new);
        return new UserVectors(view.id(), vectors, users, standardised(directions, users), vectors[0].length);
    }

    static UserVectors of(Fusion fusion, List<UserVectors> views, int dimensions) {
        int users = views.get(0).users;
        int[] widths = views.stream().mapToInt(UserVectors::dimensions).toArray();
        var joined =
                new float[views.get(0).vectors.length][Arrays.stream(widths).sum()];
        int start = 0;
        for (UserVectors view : views) {
            for (int row = 0; row < joined.length; row++) {
                System.arraycopy(view.features[row], 0, joined[row], start, view.dimensions());
            }
            start += view.dimensions();
        }
        if (fusion == Fusion.CONCAT) {
            return new UserVectors(fusion.id(), joined, users, joined, widths);
        }
        float[][] variates = Cca.variates(joined, users, widths, dimensions);
        return new UserVectors(fusion.id(), variates, users, variates, variates[0].length);
    }

    public String name() {
        return name;
    }

    public int dimensions() {
        return vectors[0].length;
    }

    /** False for a row with no words, or no ties, as the case may be. */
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

    /** Centres the users and gives them a total variance of 1, so that each view weighs the same. */
    private static float[][] standardised(float[][] rows, int users) {
        List<float[]> present = Arrays.stream(rows, 0, users)
                .filter(row -> !Vectors.isMissing(row))
                .toList();
        var mean = new float[rows[0].length];
        present.forEach(row -> Vectors.add(mean, 1f / present.size(), row));
        var centred = new float[rows.length][mean.length];
        for (int row = 0; row < rows.length; row++) {
            if (!Vectors.isMissing(rows[row])) {
                Vectors.add(centred[row], 1, rows[row]);
                Vectors.add(centred[row], -1, mean);
            }
        }
        double variance = Arrays.stream(centred, 0, users)
                        .mapToDouble(row -> Vectors.dot(row, row))
                        .sum()
                / present.size();
        // Users who are all alike differ by rounding, which must not be blown up.
        double factor = variance > 1e-8 ? 1 / Math.sqrt(variance) : 0;
        Arrays.setAll(centred, row -> Vectors.scaled(centred[row], factor));
        return centred;
    }

    private static float[] roots(float[] shares) {
        var roots = new float[shares.length];
        for (int i = 0; i < roots.length; i++) {
            roots[i] = (float) Math.sqrt(shares[i]);
        }
        return roots;
    }
}
