package org.tidewatch.stream.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.Records;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.series.Progress;

class ProgressOperatorTest {
    private static final byte[] ROW = {1};

    @Test
    void aMarkerEndsEachCheckpointAndNeitherAccountsNorClockGoBackAfterARestart() throws Exception {
        var onePost = new RowsAndAccounts(List.of(ROW), Map.of(Outcome.COUNTED, 1L));
        try (var progress = new OperatorRig<RowsAndAccounts, CheckpointRecords>(ProgressOperator::new, results -> "")) {
            progress.add(onePost);
            assertThat(progress.checkpointAt(10).get(0).signals()).containsExactly(ROW, marker(10, 1, 1));
            assertThat(progress.checkpointAt(10)).isEmpty();

            progress.restart();
            progress.add(onePost);
            assertThat(progress.checkpointAt(5).get(0).signals()).containsExactly(ROW, marker(10, 2, 3));
        }
    }

    private static byte[] marker(long clock, long counted, long checkpoint) {
        return Records.write(new Progress(clock, Map.of(Outcome.COUNTED, counted), checkpoint));
    }
}
