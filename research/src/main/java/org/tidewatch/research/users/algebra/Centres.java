package org.tidewatch.research.users.algebra;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.ml.clustering.CentroidCluster;
import org.apache.commons.math3.ml.clustering.DoublePoint;
import org.apache.commons.math3.ml.clustering.KMeansPlusPlusClusterer;
import org.apache.commons.math3.ml.distance.EuclideanDistance;
import org.apache.commons.math3.random.Well19937c;
import org.tidewatch.core.report.Disclosure;

/** Divides points among the centres of k-means, so that no group is small enough to point at a person. */
public final class Centres {
    private static final int MAX_FITTED = 5_000;
    private static final int TRIALS = 10;
    private static final int MAX_ITERATIONS = 100;
    private static final EuclideanDistance DISTANCE = new EuclideanDistance();

    private final List<double[]> centres;

    /** @param points in a random order, and at least ten for each centre that is wanted */
    public Centres(List<double[]> points, int wanted, long seed) {
        List<DoublePoint> sample =
                points.stream().limit(MAX_FITTED).map(DoublePoint::new).toList();
        // With fewer different points than centres, the clusterer would never fill its clusters.
        int count = (int) sample.stream().distinct().limit(wanted).count();
        centres = IntStream.range(0, TRIALS)
                .parallel()
                .mapToObj(trial -> new KMeansPlusPlusClusterer<DoublePoint>(
                                count, MAX_ITERATIONS, DISTANCE, new Well19937c(seed * TRIALS + trial))
                        .cluster(sample))
                .min(Comparator.comparingDouble(Centres::inertia))
                .orElseThrow()
                .stream()
                .map(cluster -> cluster.getCenter().getPoint())
                .collect(Collectors.toCollection(ArrayList::new));
        dissolveSmall(points);
    }

    public int count() {
        return centres.size();
    }

    /** The centres are numbered from that of the largest group. */
    public int nearest(double[] point) {
        int nearest = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int centre = 0; centre < centres.size(); centre++) {
            double distance = DISTANCE.compute(point, centres.get(centre));
            if (distance < least) {
                least = distance;
                nearest = centre;
            }
        }
        return nearest;
    }

    private void dissolveSmall(List<double[]> points) {
        while (true) {
            var sizes = new int[centres.size()];
            points.forEach(point -> sizes[nearest(point)]++);
            List<double[]> largestFirst = IntStream.range(0, sizes.length)
                    .boxed()
                    .sorted(Comparator.comparingInt(centre -> -sizes[centre]))
                    .map(centres::get)
                    .toList();
            Collections.copy(centres, largestFirst);
            if (Arrays.stream(sizes).allMatch(size -> size >= Disclosure.LEAST)) {
                return;
            }
            centres.remove(centres.size() - 1);
        }
    }

    private static double inertia(List<CentroidCluster<DoublePoint>> clusters) {
        double sum = 0;
        for (CentroidCluster<DoublePoint> cluster : clusters) {
            for (DoublePoint point : cluster.getPoints()) {
                sum += Math.pow(
                        DISTANCE.compute(point.getPoint(), cluster.getCenter().getPoint()), 2);
            }
        }
        return sum;
    }
}
