package org.tidewatch.research.users;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The views side by side, weighted for the probed column. The weights are all that is learned from that column, so no
 * vector holds a prediction.
 *
 * @param weights each view's share of the variance, chosen on all probed users
 * @param probed from weights that were chosen again inside each fold
 */
public record Tuning(UserVectors space, Map<String, Double> weights, Probe.Result probed) {
    static Tuning of(List<UserVectors> views, Probe probe) {
        UserVectors plain =
                UserVectors.tuned(views, views.stream().mapToDouble(view -> 1).toArray());
        double[] found = probe.weightsOf(plain);
        double sum = Arrays.stream(found).sum();
        double[] shares = Arrays.stream(found).map(weight -> weight / sum).toArray();
        var byView = new LinkedHashMap<String, Double>();
        for (int view = 0; view < shares.length; view++) {
            byView.put(views.get(view).name(), shares[view]);
        }
        return new Tuning(UserVectors.tuned(views, shares), byView, probe.tuning(plain));
    }
}
