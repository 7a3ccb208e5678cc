package org.tidewatch.web.signals;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Plan;
import org.tidewatch.sink.CategoryStore;
import org.tidewatch.sink.categories.AddedSignals;
import org.tidewatch.sink.series.DataSets;

/**
 * How far a data set has come with a signal that was added to it.
 *
 * @param newest false if the signal has been made again since it was added
 * @param refusal why the run cannot count it
 */
record Counting(
        @JsonIgnore String name,
        State state,
        boolean newest,
        @Nullable String refusal) {
    enum State {
        /** The run has not taken it up, as when it is stopped. */
        WAITING,
        COUNTED,
        REFUSED
    }

    static List<Counting> in(String dataSetId, CategoryStore store, DataSets dataSets) {
        List<AddedSignals.Added> added = store.addedSignals().of(dataSetId);
        List<Plan> plans = added.isEmpty() ? List.of() : dataSets.plansOf(dataSetId);
        return added.stream()
                .map(one -> new Counting(
                        one.category(), stateOf(one, plans.get(plans.size() - 1)), one.newest(), one.refusal()))
                .toList();
    }

    private static State stateOf(AddedSignals.Added added, Plan plan) {
        if (added.refusal() != null) {
            return State.REFUSED;
        }
        return added.version() != null && plan.customVersions().contains(added.version())
                ? State.COUNTED
                : State.WAITING;
    }
}
