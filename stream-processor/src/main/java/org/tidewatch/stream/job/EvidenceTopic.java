package org.tidewatch.stream.job;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.theme.ThemeRecords;

/** A data set's evidence topic, and a replay's themes topic. Each subtask has its own copy, which connects at its first use. */
final class EvidenceTopic implements EvidenceOperator.Destination {
    private static final long serialVersionUID = 1L;

    private final JobSpec spec;
    private transient @Nullable TopicWriter writer;

    EvidenceTopic(JobSpec spec) {
        this.spec = spec;
    }

    @Override
    public void append(List<byte[]> records) throws IOException, InterruptedException {
        append(
                spec.dataSet().themesTopic(),
                records.stream().filter(ThemeRecords::isOne).toList());
        append(
                spec.dataSet().evidenceTopic(),
                records.stream().filter(record -> !ThemeRecords.isOne(record)).toList());
    }

    private void append(String topic, List<byte[]> records) throws IOException, InterruptedException {
        if (records.isEmpty()) {
            return;
        }
        if (writer == null) {
            writer = new TopicWriter(spec.kafka());
        }
        writer.append(topic, records);
    }

    @Override
    public void close() {
        if (writer != null) {
            writer.close();
        }
    }
}
