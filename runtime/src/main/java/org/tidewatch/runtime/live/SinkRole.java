package org.tidewatch.runtime.live;

import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.pipeline.Aftercare;
import org.tidewatch.runtime.pipeline.Pipeline;

/** Copies from Kafka into the store, and acts on what is stored. Several processes may do all of this at once. */
record SinkRole(Services services, LiveSpec spec) {
    void start(Shift shift) {
        Aftercare aftercare = shift.hold(new Aftercare(services.store(), Live.DATA_SET.id()));
        if (spec.delivery() != null) {
            aftercare.deliverTo(spec.delivery());
        }
        Pipeline pipeline = shift.hold(new Pipeline(services, Live.DATA_SET, spec.recipe()));
        pipeline.prepare();
        pipeline.copyToStore(batch -> {});
        shift.watch(pipeline.done());
    }
}
