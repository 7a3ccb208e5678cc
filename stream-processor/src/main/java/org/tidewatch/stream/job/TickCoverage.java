package org.tidewatch.stream.job;

import java.util.List;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Json;
import org.tidewatch.core.Records;
import org.tidewatch.core.count.Collected;
import org.tidewatch.core.count.Plans;
import org.tidewatch.core.post.Tick;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Span;

/** Tells each bucket which part of it a tick covers, once for each source. That is how a quiet hour becomes a zero. */
final class TickCoverage implements FlatMapFunction<EncodedInput, BucketChange> {
    private static final long serialVersionUID = 1L;

    private final JobSpec spec;
    private transient @Nullable Plans plans;

    TickCoverage(JobSpec spec) {
        this.spec = spec;
    }

    @Override
    public void flatMap(EncodedInput input, Collector<BucketChange> out) {
        if (plans == null) {
            plans = spec.plans();
        }
        for (Tick.Coverage coverage : Records.read(input.bytes(), Tick.class).covered()) {
            Plans.Ready plan = plans.get(coverage.plan());
            byte[] series = Json.write(Collected.by(coverage, plan));
            for (Span span : coverage.spans()) {
                for (Bucket bucket : plan.calendar().bucketsOf(span)) {
                    out.collect(
                            new BucketChange(bucket, List.of(), new BucketChange.Time(series, span.within(bucket))));
                }
            }
        }
    }
}
