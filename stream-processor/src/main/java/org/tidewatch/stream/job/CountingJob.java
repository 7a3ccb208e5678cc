package org.tidewatch.stream.job;

import java.time.Duration;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.state.rocksdb.RocksDBConfigurableOptions;
import org.apache.flink.state.rocksdb.RocksDBOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.tidewatch.core.count.Change;
import org.tidewatch.core.count.Credits;
import org.tidewatch.core.count.RecurringIds;

/**
 * The one job graph, for live runs and replays. Its watermark is ingest's clock, never a post's time, and its buckets
 * live in keyed state, so the order of posts does not matter. The uids name saved state and must not change.
 */
public final class CountingJob {
    /** Rows leave with each checkpoint, so this is also how fresh a live chart is. */
    private static final Duration LIVE_CHECKPOINTS = Duration.ofSeconds(1);

    private static final Duration REPLAY_CHECKPOINTS = Duration.ofSeconds(2);

    /** With no model, what each checkpoint writes is much of the work. Such a replay asks for one when it waits. */
    private static final Duration UNSCORED_CHECKPOINTS = Duration.ofSeconds(10);

    private CountingJob() {}

    /** Builds the graph. The posts topic needs at least {@code parallelism} partitions, or the clock never moves. */
    public static JobGraph graph(JobSpec spec, int parallelism, Configuration cluster) {
        var environment = new StreamExecutionEnvironment(configuration(spec, cluster));
        environment.setParallelism(parallelism);

        DataStream<EncodedInput> inputs = environment
                .fromSource(PostsSource.of(spec), PostsSource.ingestClock(), "posts")
                .uid("posts")
                .transform("clock", TypeInformation.of(EncodedInput.class), new DrainWatermarkFilter())
                .uid("clock");
        DataStream<EncodedInput> events =
                inputs.filter(input -> !input.isTick()).name("events");
        var ledger = events.union(ownersDeletions(events, spec))
                .keyBy(EncodedInput::key, Types.STRING)
                .transform("ledger", PackedType.CHANGE, new LedgerOperator(spec))
                .uid("ledger");
        var counts = ledger.union(creditedReposts(ledger, spec))
                .keyBy(AuthorWindowOperator::keyOf, Types.STRING)
                .transform("authors", PackedType.BUCKET_CHANGE, new AuthorWindowOperator(spec))
                .uid("authors");
        DataStream<BucketChange> coverage = inputs.filter(EncodedInput::isTick)
                .name("ticks")
                .flatMap(new TickCoverage(spec), PackedType.BUCKET_CHANGE)
                .name("coverage")
                .uid("coverage");
        counts.union(coverage)
                .keyBy(change -> SumOperator.keyOf(change.bucket()), Types.STRING)
                .transform("sums", TypeInformation.of(RowsAndAccounts.class), new SumOperator(spec))
                .uid("sums")
                .union(ledger.getSideOutput(LedgerOperator.ACCOUNTS))
                .transform("progress", TypeInformation.of(CheckpointRecords.class), new ProgressOperator())
                .uid("progress")
                .setParallelism(1)
                .sinkTo(new CheckpointedKafkaSink(spec.kafka(), spec.dataSet()))
                .name("signals")
                .uid("signals")
                .setParallelism(1);
        ledger.getSideOutput(LedgerOperator.EVIDENCE)
                .transform("evidence", Types.VOID, new EvidenceOperator(new EvidenceTopic(spec)))
                .uid("evidence")
                .union(counts.getSideOutput(AuthorWindowOperator.RETURNING)
                        .transform("returning", Types.VOID, new EvidenceOperator(new EvidenceTopic(spec)))
                        .uid("returning"))
                .sinkTo(new EvidenceMarkSink(new EvidenceTopic(spec)))
                .name("marks")
                .uid("evidence-marks")
                .setParallelism(1);
        return environment.getStreamGraph().getJobGraph();
    }

    private static DataStream<EncodedInput> ownersDeletions(DataStream<EncodedInput> events, JobSpec spec) {
        RecurringIds recurring = spec.recurring();
        return events.<Ownership>flatMap(
                        (input, out) -> Ownership.of(input, recurring, out), TypeInformation.of(Ownership.class))
                .name("ownerships")
                .keyBy(Ownership::owner, Types.STRING)
                .transform("owners", TypeInformation.of(EncodedInput.class), new OwnerOperator(spec))
                .uid("owners");
    }

    private static DataStream<Change> creditedReposts(SingleOutputStreamOperator<Change> ledger, JobSpec spec) {
        return ledger.getSideOutput(LedgerOperator.TO_CREDIT)
                .keyBy(Credits::keyOf, Types.STRING)
                .transform("credits", PackedType.CHANGE, new CreditOperator(spec))
                .uid("credits");
    }

    private static Configuration configuration(JobSpec spec, Configuration cluster) {
        Duration interval = !spec.bounded()
                ? LIVE_CHECKPOINTS
                : spec.scoring() == null && !spec.remote() ? UNSCORED_CHECKPOINTS : REPLAY_CHECKPOINTS;
        return new Configuration(cluster)
                .set(StateBackendOptions.STATE_BACKEND, "rocksdb")
                // Whole filters of large files would push each other out of the cache at every read.
                .set(RocksDBOptions.USE_PARTITIONED_INDEX_FILTERS, true)
                .set(RocksDBOptions.OPTIONS_FACTORY, RocksDbTuning.class.getName())
                .set(RocksDBConfigurableOptions.USE_BLOOM_FILTER, true)
                .set(CheckpointingOptions.INCREMENTAL_CHECKPOINTS, true)
                .set(PipelineOptions.GENERIC_TYPES, false)
                .set(PipelineOptions.OBJECT_REUSE, true)
                .set(PipelineOptions.MAX_PARALLELISM, 120)
                .set(CheckpointingOptions.CHECKPOINTING_INTERVAL, interval)
                .set(
                        CheckpointingOptions.MIN_PAUSE_BETWEEN_CHECKPOINTS,
                        (spec.bounded() ? REPLAY_CHECKPOINTS : LIVE_CHECKPOINTS).dividedBy(10))
                .set(CheckpointingOptions.CHECKPOINTING_TIMEOUT, Duration.ofHours(1));
    }
}
