package org.tidewatch.runtime.live;

import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.pipeline.AlertFollowUp;
import org.tidewatch.runtime.pipeline.Pipeline;

/** Copies from Kafka into the store, and acts on what is stored. Several processes may do all of this at once. */
record SinkRole(Services services, LiveSpec spec) {
    void start(RoleTasks tasks) {
        AlertFollowUp followUp = tasks.hold(new AlertFollowUp(services.store(), Live.DATA_SET.id()));
        if (spec.recipe().themes()) {
            followUp.findThemes(spec.recipe().detector().falseAlarms());
        }
        if (spec.delivery() != null) {
            followUp.deliverTo(spec.delivery());
        }
        Pipeline pipeline = tasks.hold(new Pipeline(services, Live.DATA_SET, spec.recipe()));
        pipeline.prepare();
        pipeline.copyToStore(batch -> {});
        tasks.watch(pipeline.done());
    }
}
