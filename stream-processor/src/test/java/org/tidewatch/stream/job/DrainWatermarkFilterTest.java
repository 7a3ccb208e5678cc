package org.tidewatch.stream.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.Records;
import org.tidewatch.core.post.Tick;
import org.tidewatch.core.series.Progress;

class DrainWatermarkFilterTest {
    /** Says which watermarks reach it. */
    private static final class Clocks extends AbstractStreamOperator<Long>
            implements OneInputStreamOperator<EncodedInput, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(StreamRecord<EncodedInput> element) {}

        @Override
        public void processWatermark(Watermark mark) {
            output.collect(new StreamRecord<>(mark.getTimestamp()));
        }
    }

    @Test
    void onlyIngestCanEndTheClock() throws Exception {
        assertThat(clocksAfterTickAt(5)).containsExactly(5L);
        assertThat(clocksAfterTickAt(Progress.END)).containsExactly(Progress.END);
    }

    /** A source that ends sends the same last watermark as one that is drained. */
    private static List<Long> clocksAfterTickAt(long clock) throws Exception {
        var loopback = new Configuration()
                .set(RestOptions.BIND_ADDRESS, "127.0.0.1")
                .set(JobManagerOptions.BIND_HOST, "127.0.0.1")
                .set(TaskManagerOptions.BIND_HOST, "127.0.0.1")
                .set(TaskManagerOptions.HOST, "127.0.0.1");
        return StreamExecutionEnvironment.createLocalEnvironment(1, loopback)
                .fromData(new EncodedInput("", Records.write(new Tick(clock, List.of()))))
                .assignTimestampsAndWatermarks(PostsSource.ingestClock())
                .transform("clock", TypeInformation.of(EncodedInput.class), new DrainWatermarkFilter())
                .transform("seen", Types.LONG, new Clocks())
                .executeAndCollect(10);
    }
}
