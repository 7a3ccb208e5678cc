package org.tidewatch.runtime.live;

import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.pipeline.Pipeline;
import org.tidewatch.runtime.pipeline.WarmUp;
import org.tidewatch.stream.alerts.Judging;

/** Judges the signals, and writes its verdicts to Kafka. */
record AlertsRole(Services services, LiveSpec spec) {
    void start(RoleTasks tasks) {
        Pipeline pipeline = tasks.hold(new Pipeline(services, Live.DATA_SET, spec.recipe()));
        pipeline.prepare();
        pipeline.detect(Judging.LIVE);
        tasks.watch(pipeline.done());
        tasks.every(
                spec.upkeep(), new WarmUp(services.store(), Live.DATA_SET.id(), spec.recipe(), spec.notices())::attend);
    }
}
