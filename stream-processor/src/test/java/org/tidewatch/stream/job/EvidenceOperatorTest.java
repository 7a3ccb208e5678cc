package org.tidewatch.stream.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.util.OneInputStreamOperatorTestHarness;
import org.junit.jupiter.api.Test;

class EvidenceOperatorTest {
    private final List<String> sent = new ArrayList<>();

    @Test
    void evidenceLeavesWithItsCompletedCheckpointAndTheClockFollowsIt() throws Exception {
        try (var operator = harness()) {
            operator.open();
            checkpoint(operator, 1, "kept", 10);
            checkpoint(operator, 2, "matched", 20);
            checkpoint(operator, 3, "removed", 30);
            assertThat(sent).isEmpty();
            assertThat(operator.getOutput()).isEmpty();

            operator.notifyOfCompletedCheckpoint(2);
            operator.notifyOfCompletedCheckpoint(1);

            assertThat(sent).containsExactly("kept", "matched");
            assertThat(operator.getOutput()).containsExactly(new Watermark(20));
        }
    }

    @Test
    void whatWasNotSentBeforeACrashIsSentOnceRestoredInItsOrder() throws Exception {
        OperatorSubtaskState saved;
        try (var operator = harness()) {
            operator.open();
            checkpoint(operator, 1, "kept", 10);
            saved = checkpoint(operator, 2, "removed", 20);
        }
        try (var operator = harness()) {
            operator.initializeState(saved);
            operator.open();
            assertThat(sent).containsExactly("kept", "removed");

            checkpoint(operator, 3, "later", 30);
            operator.notifyOfCompletedCheckpoint(3);
            assertThat(sent).containsExactly("kept", "removed", "later");
        }
    }

    private OneInputStreamOperatorTestHarness<byte[], Void> harness() throws Exception {
        return new OneInputStreamOperatorTestHarness<>(
                new EvidenceOperator(records -> records.forEach(record -> sent.add(new String(record, UTF_8)))));
    }

    private static OperatorSubtaskState checkpoint(
            OneInputStreamOperatorTestHarness<byte[], Void> operator, long number, String record, long clock)
            throws Exception {
        operator.processElement(record.getBytes(UTF_8), 0);
        operator.processWatermark(clock);
        return operator.snapshot(number, 0);
    }
}
