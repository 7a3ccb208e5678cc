package org.tidewatch.scorer.routing;

import java.util.ArrayList;
import java.util.List;
import org.tidewatch.scorer.calibration.PrecisionChooser;
import org.tidewatch.scorer.catalogue.Entry;
import org.tidewatch.scorer.engine.ModelSpec;
import org.tidewatch.scorer.model.Head;

/** Checks an inferred order of outputs: each must answer most to the sentences that plainly belong to it. */
final class LabelOrderCheck {
    private LabelOrderCheck() {}

    /** @param names of the head's outputs */
    static void check(
            ModelSpec model, Head head, List<String> names, List<Entry.Output> expected, PrecisionChooser chooser) {
        List<String> order = names.stream().map(LabelMapping::plain).toList();
        List<String> texts =
                expected.stream().flatMap(output -> output.probes().stream()).toList();
        float[][] rows = chooser.recall(
                "label-probes", model, texts.toString(), float[][].class, () -> chooser.run(model, texts));
        List<double[]> means = meansByGroup(head, rows, expected);
        for (int group = 0; group < expected.size(); group++) {
            int output = order.indexOf(expected.get(group).name());
            for (int other = 0; other < expected.size(); other++) {
                if (other != group && means.get(other)[output] >= means.get(group)[output]) {
                    throw model.source()
                            .checkpoint()
                            .folder()
                            .problem(("its output %d should be '%s', but answers more to probe sentences of '%s'. The"
                                            + " order of its labels was only inferred; if you know it, give each label"
                                            + " its output's index with " + LabelMapping.LABEL)
                                    .formatted(
                                            output,
                                            expected.get(group).name(),
                                            expected.get(other).name()));
                }
            }
        }
    }

    private static List<double[]> meansByGroup(Head head, float[][] rows, List<Entry.Output> groups) {
        var means = new ArrayList<double[]>();
        int row = 0;
        for (Entry.Output group : groups) {
            var mean = new double[head.outputs()];
            for (int probe = 0; probe < group.probes().size(); probe++) {
                float[] probabilities = head.probabilities(rows[row++]);
                for (int i = 0; i < mean.length; i++) {
                    mean[i] += probabilities[i] / group.probes().size();
                }
            }
            means.add(mean);
        }
        return means;
    }
}
