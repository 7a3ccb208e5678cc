package org.tidewatch.research.users.views;

import java.util.ArrayList;
import java.util.SortedMap;
import org.tidewatch.research.users.algebra.Nmf;
import org.tidewatch.research.users.algebra.SparseColumns;
import org.tidewatch.research.users.corpus.Population;
import org.tidewatch.research.users.settings.UserSettings;

/** Non-negative factors of the network: how much of each user's ties goes to each group of accounts. */
public final class FactorView {
    private FactorView() {}

    public static float[][] vectorsOf(Population population, UserSettings settings) {
        var network = new Network(population);
        int users = population.users().size();
        var columns = new ArrayList<SortedMap<Integer, Double>>();
        for (int row = 0; row < population.rows().size(); row++) {
            SortedMap<Integer, Double> ties = (row < users
                            ? network.edgesOf(row)
                            : network.edgesTo(population.rows().get(row).contacts()))
                    .weights();
            // A tie to oneself makes two users alike who only address each other.
            if (row < users && !ties.isEmpty()) {
                ties.put(row, 1.0);
            }
            columns.add(ties);
        }
        return Nmf.coordinates(
                SparseColumns.ofUnitLength(columns, network.size()), users, settings.dimensions(), settings.seed());
    }
}
