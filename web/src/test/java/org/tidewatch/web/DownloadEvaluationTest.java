package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.table.TextRows;
import org.tidewatch.core.validation.Correction;
import org.tidewatch.core.validation.Interval;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.research.evaluation.Estimate;
import org.tidewatch.research.evaluation.Evaluation;
import org.tidewatch.research.evaluation.EvaluationRequest;
import org.tidewatch.research.evaluation.EvaluationResult;
import org.tidewatch.research.evaluation.EvaluationSettings;
import org.tidewatch.research.labels.LabelledFile;
import org.tidewatch.sink.evidence.SamplePost;
import org.tidewatch.sink.evidence.StoredSample;
import org.tidewatch.sink.export.CsvTables;
import org.tidewatch.sink.export.LabelTable;

/** An evaluation of the Validate page's download gives that page's figures. */
class DownloadEvaluationTest extends LabellingFixture {
    @Test
    void aPartlyLabelledSampleWithDisputesAndADeletedText() throws Exception {
        keepPosts(PLAN, 1000);
        StoredSample sample = draw("'size':200");
        label(sample, "Ana", 150);
        label(sample, "Bo", 30, 2, 3, 5, 8);
        delete(sample, 1);
        var csv = new StringWriter();
        CsvTables.write(LabelTable.of(STORE.labels(), sample), csv);
        Correction page = Correction.ofEach(
                        sample.task(),
                        sample.frame(),
                        SamplePost.coded(STORE.labels().postsOf(sample)))
                .get(FEAR);

        EvaluationResult result = Evaluation.run(
                new EvaluationRequest(null, Map.of(), new EvaluationSettings(false, 200, 1)),
                new LabelledFile(new Download(csv.toString()), List.of(), null, null),
                new SampledModel(),
                ProgressListener.NONE);

        assertThat(page.status()).as(page.reason()).isEqualTo(Correction.Status.CORRECTED);
        assertThat(result.rows()).isEqualTo(150);
        EvaluationResult.Label fear = result.labels().get(0);
        assertSame(fear.precision(), page.precision());
        assertSame(fear.recall(), page.recall());
        double unweighted = (double) fear.counts().truePositives()
                / (fear.counts().truePositives() + fear.counts().falseNegatives());
        assertThat(unweighted).isGreaterThan(fear.recall().value() + 0.05);
        assertThat(fear.f1().value())
                .isCloseTo(2 / (1 / page.precision().value() + 1 / page.recall().value()), within(1e-5));
    }

    private static void assertSame(Estimate evaluated, Interval shown) {
        assertThat(new double[] {evaluated.value(), evaluated.low(), evaluated.high()})
                .containsExactly(new double[] {shown.value(), shown.low(), shown.high()}, within(1e-5));
    }

    /** The reader of files is in a module that this one cannot use. */
    private record Download(String csv) implements TextRows {
        @Override
        public String name() {
            return "labels.csv";
        }

        @Override
        public String columnName(String spelled) {
            return spelled.toLowerCase(Locale.ROOT).replace(' ', '_');
        }

        @Override
        public void read(TextRows.Reader reader) {
            List<CsvRecord> lines =
                    CsvReader.builder().ofCsvRecord(csv).stream().toList();
            reader.start(lines.get(0).getFields().stream().map(this::columnName).toList(), 1);
            lines.stream()
                    .skip(1)
                    .forEach(line -> reader.row(
                            line.getStartingLineNumber(), new Passage(line.getField(1), "en"), line.getFields()));
        }
    }

    /** Has the name of the model that the fixture's posts were scored with, and leaves every text to its record. */
    private record SampledModel() implements Scorer {
        @Override
        public List<Scores> score(List<Passage> passages) {
            return Scorer.OFF.score(passages);
        }

        @Override
        public String fingerprint() {
            return "model-1";
        }

        @Override
        public void close() {}
    }
}
