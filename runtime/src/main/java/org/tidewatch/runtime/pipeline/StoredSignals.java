package org.tidewatch.runtime.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.SignalFile;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.categories.AddedSignals;

/** The signals that the store asks a running data set to count, beside those of its settings. Not thread-safe. */
public final class StoredSignals {
    private final AddedSignals table;
    private final String dataSetId;
    private final Recipe base;
    private final Map<String, CustomSignal> byVersion = new HashMap<>();
    private List<Long> ids = List.of();
    private Recipe recipe;

    /** @param base has the signals of the settings, and is what the job is started with */
    public StoredSignals(Store store, DataSet dataSet, Recipe base) {
        this.table = store.addedSignals();
        this.dataSetId = dataSet.id();
        this.base = base;
        this.recipe = base;
    }

    /** With the signals as the store has them now. One that cannot be counted is left out, and the store is told why. */
    public Recipe recipeWith(Map<String, String> topics) {
        List<Long> wanted = table.idsOf(dataSetId);
        if (!wanted.equals(ids)) {
            byVersion.clear();
            recipe = base;
            wanted.forEach(id -> table.fileOf(id).ifPresent(file -> add(id, file)));
            ids = wanted;
        }
        return recipe.withTopics(topics);
    }

    /** Lets the job find them. Do it before a post is stamped with the plan. */
    public void announce(Pipeline pipeline, Plan plan) {
        pipeline.announceSignals(plan, byVersion);
    }

    private void add(long id, String file) {
        CustomSignal signal;
        try {
            signal = SignalFile.parse(file.getBytes(UTF_8), "the store");
            recipe = recipe.withSignal(signal);
        } catch (TidewatchException e) {
            table.answer(dataSetId, id, null, e.getMessage());
            return;
        }
        for (CustomTask task : recipe.plan().custom()) {
            if (task.name().equals(signal.name())) {
                byVersion.put(task.version(), signal);
                table.answer(dataSetId, id, task.version(), null);
            }
        }
    }
}
