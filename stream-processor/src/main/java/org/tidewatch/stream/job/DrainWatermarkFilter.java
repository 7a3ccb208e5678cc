package org.tidewatch.stream.job;

import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.tidewatch.core.Records;
import org.tidewatch.core.post.Tick;
import org.tidewatch.core.series.Progress;

/**
 * Drops the watermark that Flink sends when an operator drains a job. It would seal every open bucket for good.
 * Only ingest may say that the end has come.
 */
final class DrainWatermarkFilter extends AbstractStreamOperator<EncodedInput>
        implements OneInputStreamOperator<EncodedInput, EncodedInput> {
    private static final long serialVersionUID = 1L;

    private transient boolean endAnnounced;

    @Override
    public void processElement(StreamRecord<EncodedInput> element) {
        EncodedInput input = element.getValue();
        if (input.isTick() && Records.read(input.bytes(), Tick.class).clock() == Progress.END) {
            endAnnounced = true;
        }
        output.collect(element);
    }

    @Override
    public void processWatermark(Watermark mark) throws Exception {
        if (endAnnounced || mark.getTimestamp() != Progress.END) {
            super.processWatermark(mark);
        }
    }
}
